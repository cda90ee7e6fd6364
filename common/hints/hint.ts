// Hooks load this before every tool call, so it imports nothing.

export const EXECUTION_CLASSES = ["read", "analyze", "mutate"] as const;
export type ExecutionClass = (typeof EXECUTION_CLASSES)[number];

export const LEVELS = ["low", "medium", "high"] as const;
type Level = (typeof LEVELS)[number];

/** What a tool or a model is like, whoever uses it. Null is not judged. */
export interface ExecutionPolicy {
  executionClass: ExecutionClass | null;
  risk: Level | null;
  costHint: Level | null;
  concurrencySafe: boolean | null;
}

export interface Hint extends ExecutionPolicy {
  preferredExecutor: string | null;
}

export const NO_HINT: Hint = {
  preferredExecutor: null,
  executionClass: null,
  risk: null,
  costHint: null,
  concurrencySafe: null,
};

/** The executor that a hint names, or else the one that takes its class. */
export function executorFor(hint: Hint, takers: ReadonlyMap<string, string>): string | null {
  return hint.preferredExecutor ?? takers.get(hint.executionClass ?? "") ?? null;
}

/** Null when nothing is judged. */
export function policyOf({ executionClass, risk, costHint, concurrencySafe }: Hint): ExecutionPolicy | null {
  const policy = { executionClass, risk, costHint, concurrencySafe };
  return Object.values(policy).some((value) => value !== null) ? policy : null;
}
