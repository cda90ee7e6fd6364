import { Bar, BarChart, CartesianGrid, ReferenceLine, Tooltip, XAxis, YAxis } from "recharts";
import { formatCompact, formatCount } from "./format";

export type PlotProps = {
  label: string;
  /** Bottom of the stack first; `fill` is a CSS colour, such as a lane's from `LANE_LOOK`. */
  series: readonly { key: string; label: string; fill: string }[];
  /** A point with `notes` is marked, and its tooltip lists them. */
  points: readonly { at: string; values: Record<string, number>; notes?: readonly string[] }[];
  /** For values that are not counts. */
  format?: (value: number) => string;
  /** Each `at` is a date without a time. */
  daily?: boolean;
};

const TWO_DAYS_MS = 2 * 86_400_000;
const TIME = { hour: "numeric", minute: "2-digit" } as const;
const DAY = { month: "short", day: "numeric" } as const;
const DATE = { ...DAY, timeZone: "UTC" } as const;
const MARK = { value: "◆", position: "top", offset: 0, fontSize: 9, fill: "var(--color-muted)" } as const;
const AXIS = { axisLine: false, tickLine: false, tick: { fill: "var(--color-muted)" } };

export default function Plot({ label, series, points, format, daily }: PlotProps) {
  const spanMs = Date.parse(points.at(-1)?.at ?? "") - Date.parse(points[0]?.at ?? "");
  const tick = new Intl.DateTimeFormat(undefined, daily ? DATE : spanMs > TWO_DAYS_MS ? DAY : TIME);
  const full = new Intl.DateTimeFormat(undefined, daily ? DATE : { ...DAY, ...TIME });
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
      maxBarSize={96}
    >
      <CartesianGrid vertical={false} stroke="var(--color-line)" />
      <XAxis
        {...AXIS}
        dataKey="at"
        ticks={ticks}
        interval="preserveStart"
        tickMargin={5}
        tickFormatter={tickOf}
        minTickGap={56}
        height={24}
      />
      <YAxis
        {...AXIS}
        width={format ? "auto" : 40}
        tickCount={3}
        allowDecimals={Boolean(format)}
        tickFormatter={format ?? formatCompact}
      />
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
                  <span className="ml-2">{(format ?? formatCount)(point.values[key] ?? 0)}</span>
                </p>
              ))}
              {point.notes?.map((note) => (
                <p key={note} className="wrap-anywhere max-w-64 border-t pt-1 text-muted">
                  {note}
                </p>
              ))}
            </div>
          );
        }}
      />
      {series.map(({ key, fill }) => (
        <Bar key={key} dataKey={key} stackId="all" fill={fill} isAnimationActive={false} />
      ))}
      {points
        .filter(({ notes }) => notes?.length)
        .map(({ at }) => (
          <ReferenceLine key={at} x={at} stroke="var(--color-muted)" strokeDasharray="2 3" label={MARK} />
        ))}
    </BarChart>
  );
}
