import { executorFor, type Hint } from "@/common/hints/hint";
import type { Row } from "@/server/db/types";

/** The hints of one policy revision, as agents are given them. */
export interface HintBook {
  /** The executor that takes each class. */
  readonly takers: ReadonlyMap<string, string>;
  readonly tools: Record<string, Hint>;
  /** Every executor that is declared, or that a tool's or a model's hint names. */
  readonly executors: readonly string[];
}

interface HintRows {
  executors: Row.Executor[];
  tools: Row.ToolHint[];
  models: Row.Model[];
}

export function buildHintBook({ executors, tools, models }: HintRows): HintBook {
  const takers = new Map(
    executors.flatMap(({ name, classes }) =>
      (JSON.parse(classes) as string[]).map((each) => [each, name] as const),
    ),
  );
  const named = [...tools, ...models].flatMap(({ preferredExecutor }) => preferredExecutor ?? []);
  return {
    takers,
    tools: Object.fromEntries(
      tools.map(({ id, ...hint }) => [id, { ...hint, preferredExecutor: executorFor(hint, takers) }]),
    ),
    executors: [...new Set([...executors.map(({ name }) => name), ...named])].sort(),
  };
}
