import type { AdviceOutcome } from "@/common/hints/tools";
import type { Range } from "@/common/ranges";
import { Card } from "@/components/ui/card";
import { rangeWords } from "@/components/ui/range";
import { TimeChart } from "@/components/ui/time-chart";
import type { Advice } from "./types";

const SERIES = [
  { key: "followed", label: "Followed", fill: "var(--color-accent)" },
  { key: "ignored", label: "Ignored", fill: "var(--color-crossed-fill)" },
  { key: "neither", label: "Neither", fill: "var(--color-blocked-fill)" },
];

export function countAdvice(advice: Advice | undefined, executor: string, outcome: AdviceOutcome): number {
  return advice?.totals.find((total) => total.executor === executor && total.outcome === outcome)?.count ?? 0;
}

export function AdviceChart({ advice, range }: { advice: Advice; range: Range }) {
  // An answer can fall in a later bucket than its advice, so each settles the latest advice that is still open.
  let answered = 0;
  const points = advice.points
    .toReversed()
    .map(({ at, values: { given = 0, followed = 0, ignored = 0 } }) => {
      const open = given - answered - followed - ignored;
      answered = Math.max(-open, 0);
      return { at, values: { followed, ignored, neither: Math.max(open, 0) } };
    });
  return (
    <Card>
      <TimeChart
        label="Advice to delegate"
        series={SERIES}
        points={points.reverse()}
        emptyText={`No agent has been advised to delegate ${rangeWords(range)}.`}
      />
    </Card>
  );
}
