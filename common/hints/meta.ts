import { type Hint, policyOf } from "./hint";

export const SUGGESTED_NEXT = "dev.lanekeeper/suggestedNext";

/** A hint as members of MCP's `_meta`. What is not judged is left out. */
export function hintMeta(hint: Hint): Record<string, unknown> {
  const policy = Object.entries(policyOf(hint) ?? {}).filter(([, value]) => value !== null);
  return {
    ...(hint.preferredExecutor && { "dev.lanekeeper/preferredExecutor": hint.preferredExecutor }),
    ...(policy.length > 0 && { "dev.lanekeeper/executionPolicy": Object.fromEntries(policy) }),
  };
}
