import { CALL_OUTCOMES } from "@/common/call-outcomes";
import { FAILURES } from "@/common/causes";
import { LANES } from "@/common/lanes";
import type { Entries } from "./batch";
import type { CallRecord } from "./records";

function zeros<Key extends string>(keys: readonly Key[]): Record<Key, number> {
  return Object.fromEntries(keys.map((key) => [key, 0])) as Record<Key, number>;
}

/** What this process has committed since it started. Every key is from a closed set, so it never grows. */
export class Totals {
  readonly calls: Record<string, number> = zeros(CALL_OUTCOMES.filter((outcome) => outcome !== "running"));
  readonly failures: Record<string, number> = zeros(Object.keys(FAILURES));
  readonly crossings = zeros(["crossed", "blocked"]);
  readonly attempts = zeros(LANES);
  readonly unpriced = zeros(LANES);
  readonly attemptMs = zeros(LANES);
  readonly inputTokens = zeros(LANES);
  readonly outputTokens = zeros(LANES);
  readonly costNanos = { local: 0n, free: 0n, paid: 0n };

  addCall({ outcome }: CallRecord): void {
    if (outcome !== "running") this.calls[outcome] = (this.calls[outcome] ?? 0) + 1;
  }

  add(entries: Entries): void {
    for (const call of entries.calls) this.addCall(call);
    for (const { outcome } of entries.newCrossings) this.crossings[outcome]++;
    for (const { attempt } of entries.settlements) {
      const { lane, cause, costNanos } = attempt;
      this.attempts[lane]++;
      this.attemptMs[lane] += attempt.durationMs ?? 0;
      this.inputTokens[lane] +=
        (attempt.inputTokens ?? 0) + (attempt.cacheReadTokens ?? 0) + (attempt.cacheWriteTokens ?? 0);
      this.outputTokens[lane] += attempt.outputTokens ?? 0;
      if (cause) this.failures[cause] = (this.failures[cause] ?? 0) + 1;
      if (costNanos === null) this.unpriced[lane]++;
      else if (costNanos) this.costNanos[lane] += costNanos;
    }
  }
}
