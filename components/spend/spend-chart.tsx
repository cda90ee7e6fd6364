import { groupBy } from "@/common/group-by";
import { parseLane } from "@/common/lanes";
import { Card } from "@/components/ui/card";
import { formatSum, formatUsd } from "@/components/ui/format";
import { LANE_LOOK } from "@/components/ui/lane";
import { TimeChart } from "@/components/ui/time-chart";
import type { Outputs } from "@/server/api/trpc/router";
import { groupLabel, type Report } from "./spend-view";

type Change = Outputs["spend"]["policyChanges"][number];

const MAX_NOTES = 4;
const REST = "rest";
/** Clear of the lanes' colours, which mean only lanes. */
const FILLS = ["#6558e0", "#d9609f", "#a79ff2", "#8a3f9e", "#eeaacb"];

const DEEDS: Record<string, string> = {
  "budget.set": "set the budget of",
  "fleet.ceiling": "set the ceiling of the",
  "fleet.time_zone": "set the time zone of the",
  "pin.set": "changed a pin of",
  "project.set": "set the ceiling of",
  "registry.suspend": "suspended the lane of",
};

function notesOn(changes: Change[] = []): string[] {
  const notes = [
    ...new Set(
      changes.map(
        ({ actor, action, subject, count }) =>
          `${actor} ${DEEDS[action] ?? "changed"} ${subject}${count > 1 ? ` and ${count - 1} more` : ""}`,
      ),
    ),
  ];
  return notes.length > MAX_NOTES ? [...notes.slice(0, MAX_NOTES), "More are on the Audit page"] : notes;
}

export function SpendChart({ report: { by, groups, days }, changes }: { report: Report; changes: Change[] }) {
  const dearest = groups.slice(0, days[0]?.parts.length);
  const charted = dearest.map((group, index) => {
    const label = groupLabel(group, by);
    const isShared = dearest.some((other) => other !== group && groupLabel(other, by) === label);
    const lane = by === "lane" && parseLane(group.name);
    return {
      label: isShared ? `${label} (${group.project})` : label,
      fill: FILLS[index] ?? "",
      ...(lane && LANE_LOOK[lane]),
      key: `part${index}`,
    };
  });
  const rest =
    charted.length > 0
      ? { key: REST, label: "Others", fill: "var(--color-blocked-fill)" }
      : { key: REST, label: "Spend", fill: LANE_LOOK.paid.fill };
  const changesOn = groupBy(changes, ({ day }) => day);
  const points = days.map(({ day, costUsd, parts }) => ({
    at: day,
    notes: notesOn(changesOn.get(day)),
    values: {
      ...Object.fromEntries(parts.map((usd, index) => [`part${index}`, Number(usd)])),
      [REST]: Math.max(
        0,
        parts.reduce((left, usd) => left - Number(usd), Number(costUsd)),
      ),
    },
  }));
  // Whole cents would blur the axis of days that cost only a few.
  const format = days.some(({ costUsd }) => Number(costUsd) >= 0.1) ? formatSum : formatUsd;
  return (
    <Card>
      <TimeChart
        daily
        label="Spend by day"
        series={
          charted.length > 0 && !(Number(groups[charted.length]?.costUsd) > 0) ? charted : [...charted, rest]
        }
        points={points}
        format={(usd) => format(usd.toFixed(9))}
        emptyText="Nothing was spent"
        note={changes.length > 0 ? "◆ Policy changed" : undefined}
      />
    </Card>
  );
}
