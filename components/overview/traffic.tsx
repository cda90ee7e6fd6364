import Link from "next/link";
import { LANES } from "@/common/lanes";
import { pageHref } from "@/common/links";
import type { Range } from "@/common/ranges";
import { Card, Section } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { formatCount, formatSum, plural } from "@/components/ui/format";
import { LANE_LOOK } from "@/components/ui/lane";
import { rangeWords } from "@/components/ui/range";
import { Truncate } from "@/components/ui/text";
import { TimeChart } from "@/components/ui/time-chart";
import type { Outputs } from "@/server/api/trpc/router";

type TrafficProps = { traffic: Outputs["overview"]["traffic"]; range: Range };

const SERIES = LANES.map((key) => ({ key, ...LANE_LOOK[key] }));

function Spenders({ traffic: { spenders, spentUsd }, range }: TrafficProps) {
  if (spenders.length === 0)
    return <EmptyState title={`Nothing was spent ${rangeWords(range)}`} className="h-full justify-center" />;
  return (
    <ol className="divide-y">
      {spenders.map((spender) => (
        <li key={`${spender.project} ${spender.model}`}>
          <Link
            href={pageHref("/calls", { project: spender.project, model: spender.model, range })}
            className="block space-y-0.5 px-4 py-1.25 -outline-offset-2 hover:bg-fg/3"
          >
            <div className="flex justify-between gap-3">
              <Truncate mono>{spender.model}</Truncate>
              <span className="font-medium tabular-nums">
                {Number(spender.spentUsd) > 0 ? formatSum(spender.spentUsd) : "Unknown"}
              </span>
            </div>
            <div className="flex items-center gap-3 text-muted text-xs">
              <Truncate className="flex-1">{spender.project}</Truncate>
              {spender.unpriced > 0 ? (
                <span className="text-warn">{formatCount(spender.unpriced)} unpriced</span>
              ) : (
                <span className="h-1 w-20 rounded-full bg-subtle">
                  <span
                    className="block h-full min-w-1 rounded-full bg-paid-fill"
                    style={{ width: `${(Number(spender.spentUsd) / Number(spentUsd)) * 100}%` }}
                  />
                </span>
              )}
            </div>
          </Link>
        </li>
      ))}
    </ol>
  );
}

/** Attempts by lane, beside where the money went. */
export function Traffic({ traffic, range }: TrafficProps) {
  return (
    <div className="grid gap-5 lg:grid-cols-3">
      <Section title="Traffic by lane" className="lg:col-span-2">
        <Card className="flex-1">
          <TimeChart
            label="Attempts by lane over time"
            series={SERIES}
            points={traffic.points}
            note={plural(traffic.attempts, "attempt")}
            emptyText={`No traffic ${rangeWords(range)}`}
          />
        </Card>
      </Section>
      <Section title="Where the money went">
        <Card className="flex-1">
          <Spenders traffic={traffic} range={range} />
        </Card>
      </Section>
    </div>
  );
}
