import { stringify } from "csv-stringify/sync";
import { Problem } from "@/common/errors";
import { toUsd } from "@/common/money";
import type { Tx } from "@/server/db/types";
import { readTaskTitles, type SpendFilter, sumSpend } from "./spend-groups";

const MAX_ROWS = 100_000;

/** A row for each day and group, as CSV. A name that a spreadsheet would run as a formula stays text. */
export async function exportSpend(tx: Tx, filter: SpendFilter): Promise<string> {
  const { by } = filter;
  const sums = await sumSpend(tx, filter, { daily: true, limit: MAX_ROWS + 1 });
  if (sums.length > MAX_ROWS)
    throw new Problem("invalid", `An export can have ${MAX_ROWS} rows. Choose fewer days, or one project.`);
  const titles = await readTaskTitles(tx, by, sums);
  const rows = sums
    .sort((a, b) => a.day.localeCompare(b.day))
    .map((sum) => ({ ...sum, [by]: sum.name, title: titles.get(sum.name), cost_usd: toUsd(sum.costNanos) }));
  const named = { agent: ["project", by], task: ["project", by, "title"] }[by as string] ?? [by];
  const columns = [...new Set(["day", ...named]), "cost_usd", "attempts", "unpriced"];
  return stringify(rows, { header: true, columns, escape_formulas: true });
}
