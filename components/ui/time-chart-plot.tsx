import { Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis } from "recharts";
import { formatCompact, formatCount } from "./format";

export type PlotProps = {
  label: string;
  /** Bottom of the stack first; `fill` is a CSS colour, such as a lane's from `LANE_LOOK`. */
  series: readonly { key: string; label: string; fill: string }[];
  points: readonly { at: string; values: Record<string, number> }[];
};

const TWO_DAYS_MS = 2 * 86_400_000;
const TIME = { hour: "numeric", minute: "2-digit" } as const;
const DAY = { month: "short", day: "numeric" } as const;
const AXIS = { axisLine: false, tickLine: false, tick: { fill: "var(--color-muted)" } };

export default function Plot({ label, series, points }: PlotProps) {
  const spanMs = Date.parse(points.at(-1)?.at ?? "") - Date.parse(points[0]?.at ?? "");
  const tick = new Intl.DateTimeFormat(undefined, spanMs > TWO_DAYS_MS ? DAY : TIME);
  const full = new Intl.DateTimeFormat(undefined, { ...DAY, ...TIME });
  const tickOf = (at: string | undefined) => (at ? tick.format(new Date(at)) : "");
  // Several buckets may share a day; only the first of them gets its name.
  const ticks = points
    .map(({ at }) => at)
    .filter((at, index) => tickOf(at) !== tickOf(points[index - 1]?.at));
  return (
    <BarChart
      responsive
      width="100%"
      height="100%"
      aria-label={label}
      data={points.map(({ at, values }) => ({ ...values, at }))}
      margin={{ top: 8, right: 0, bottom: 0, left: 0 }}
      barCategoryGap="14%"
    >
      <CartesianGrid vertical={false} stroke="var(--color-line)" />
      <XAxis {...AXIS} dataKey="at" ticks={ticks} tickFormatter={tickOf} minTickGap={56} height={24} />
      <YAxis {...AXIS} width={40} tickCount={3} allowDecimals={false} tickFormatter={formatCompact} />
      <Tooltip
        isAnimationActive={false}
        cursor={{ fill: "var(--color-fg)", opacity: 0.05 }}
        content={({ label: at }) => {
          const point = points.find((candidate) => candidate.at === at);
          if (!point) return null;
          return (
            <div className="floating min-w-36 space-y-1 px-2.5 py-2">
              <p className="font-medium">{full.format(new Date(point.at))}</p>
              {series.map(({ key, label: name, fill }) => (
                <p key={key} className="flex items-center gap-1.5">
                  <span className="size-2 rounded-xs" style={{ background: fill }} />
                  <span className="flex-1 text-muted">{name}</span>
                  {formatCount(point.values[key] ?? 0)}
                </p>
              ))}
            </div>
          );
        }}
      />
      {series.map(({ key, fill }) => (
        <Bar key={key} dataKey={key} stackId="all" fill={fill} isAnimationActive={false} />
      ))}
    </BarChart>
  );
}
