import type { CallOutcome } from "@/common/call-outcomes";
import { parseUsd, toUsd } from "@/common/money";
import { Badge } from "@/components/ui/badge";
import { formatCallCost } from "@/components/ui/format";
import { None } from "@/components/ui/text";
import type { Tone } from "@/components/ui/tone";
import type { Outputs } from "@/server/api/trpc/router";

export type Call = Outputs["calls"]["list"]["items"][number];
export type Attempt = Call["attempts"][number];

export const CALL_LOOK: Record<CallOutcome, { label: string; tone: Tone }> = {
  running: { label: "Under way", tone: "accent" },
  answered: { label: "Answered", tone: "ok" },
  failed: { label: "Failed", tone: "warn" },
  refused: { label: "Refused", tone: "neutral" },
  cut: { label: "Cut off", tone: "neutral" },
  abandoned: { label: "Client left", tone: "neutral" },
};

export function CallBadge({ call }: { call: Call }) {
  const { label, tone } = CALL_LOOK[call.outcome];
  return <Badge tone={tone}>{label}</Badge>;
}

/** Over all attempts, since a failed one can be billed too. An unknown part is never shown as zero. */
export function CallCost({ call }: { call: Call }) {
  const settled = call.attempts.filter(({ durationMs }) => durationMs !== null);
  const nanos = settled.reduce((sum, { costUsd }) => sum + (parseUsd(costUsd ?? 0) ?? 0n), 0n);
  const isSettled = settled.length > 0 && settled.length === call.attempts.length;
  if (!isSettled && nanos === 0n) return <None />;
  const known = formatCallCost(toUsd(nanos));
  if (isSettled && settled.every(({ costUsd }) => costUsd !== null))
    return nanos > 0n ? known : <span className="text-muted">{known}</span>;
  return nanos > 0n ? <span title="And an unknown amount">{known}+</span> : "Unknown";
}

/** Undefined when no attempt has counts. Input includes what was read from or written to a cache. */
export function tokensOf({ attempts }: Call) {
  const counted = attempts.filter(({ outputTokens }) => outputTokens !== null);
  const sum = (...kinds: (keyof Attempt & `${string}Tokens`)[]) =>
    counted.flatMap((attempt) => kinds.map((kind) => attempt[kind] ?? 0)).reduce((a, b) => a + b, 0);
  if (counted.length === 0) return undefined;
  return { input: sum("inputTokens", "cacheReadTokens", "cacheWriteTokens"), output: sum("outputTokens") };
}
