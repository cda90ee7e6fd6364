import { cpus } from "node:os";

export function percentile(values, fraction) {
  return Float64Array.from(values).sort()[Math.min(values.length - 1, Math.floor(values.length * fraction))];
}

/** Rounded to three figures, which is more than a run repeats to. */
export function figure(value) {
  return Number(value.toPrecision(3)).toLocaleString("en-US", { maximumFractionDigits: 3 });
}

/** Markdown, ready for docs/performance.md. */
export function printTable(title, headings, rows) {
  const lines = [headings, headings.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`);
  console.log(`\n### ${title}\n\n${lines.join("\n")}`);
  if (rows.some((cells) => cells.length !== headings.length || cells.includes("NaN")))
    throw new Error("This table lacks a heading or a figure.");
}

export function printMachine() {
  console.log(`${cpus().length} cores of ${cpus()[0].model}, Node ${process.versions.node}`);
}
