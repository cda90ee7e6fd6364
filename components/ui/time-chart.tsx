"use client";

import dynamic from "next/dynamic";
import { formatCount } from "./format";
import { MissingPlot } from "./missing-plot";
import type { PlotProps } from "./time-chart-plot";

// Recharts is larger than the rest of a page, which should not wait for it.
const Plot = dynamic(() => import("./time-chart-plot").catch(() => MissingPlot), { ssr: false });

type TimeChartProps = PlotProps & {
  /** Shown over a chart whose values are all zero. */ emptyText: string;
  /** Stands opposite the legend. */
  note?: string;
};

/** Stacked bars over time, with a legend of totals. Give it every bucket, empty ones too. */
export function TimeChart({ emptyText, note, ...plot }: TimeChartProps) {
  const totals = plot.series.map(({ key }) =>
    plot.points.reduce((sum, { values }) => sum + (values[key] ?? 0), 0),
  );
  return (
    <figure aria-label={plot.label} className="flex flex-col gap-3 p-4 pb-2">
      <figcaption className="flex flex-wrap gap-x-5 gap-y-1">
        {plot.series.map(({ key, label, fill }, index) => (
          <span key={key} className="flex items-center gap-1.5">
            <span className="size-2 rounded-xs" style={{ background: fill }} />
            <span className="max-w-56 truncate text-muted">{label}</span>
            <span className="font-medium tabular-nums">
              {(plot.format ?? formatCount)(totals[index] ?? 0)}
            </span>
          </span>
        ))}
        {note && <span className="text-muted tabular-nums sm:ml-auto">{note}</span>}
      </figcaption>
      <div className="relative h-44 text-xs tabular-nums">
        <Plot {...plot} />
        {totals.every((total) => total === 0) && (
          <p className="absolute inset-0 bottom-6 grid place-items-center text-muted text-sm">
            <span className="bg-surface px-3">{emptyText}</span>
          </p>
        )}
      </div>
    </figure>
  );
}
