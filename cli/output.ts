import type { Command } from "commander";

/** Others' text must not move the cursor or recolour the terminal. */
function plain(text: string): string {
  return text.replace(/[^\P{Cc}\n]/gu, "\uFFFD");
}

export function withExample(command: Command, ...lines: string[]): Command {
  return command.addHelpText("after", `\nExample:\n${lines.map((line) => `  ${line}`).join("\n")}`);
}

/** Adds `--json` and an example: what every command that prints data has. */
export function printing(command: Command, ...example: string[]): Command {
  return withExample(command.option("--json", "print JSON"), ...example);
}

export function print(options: { json?: boolean }, data: unknown, text: () => string): void {
  console.log(options.json ? JSON.stringify(data, null, 2) : plain(text()));
}

/** Says something on standard error, which leaves standard output to a command's own. */
export function note(text: string): void {
  console.error(plain(text));
}

export function table(headings: string[], rows: (string | number | null | undefined)[][]): string {
  const cells = [
    headings.map((heading) => heading.toUpperCase()),
    ...rows.map((row) => row.map((cell) => String(cell ?? "-"))),
  ];
  const widths = headings.map((_, column) =>
    cells.reduce((width, row) => Math.max(width, row[column]?.length ?? 0), 0),
  );
  return cells
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join("  ")
        .trimEnd(),
    )
    .join("\n");
}
