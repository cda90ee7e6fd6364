import { stringify } from "csv-stringify/sync";
import { toUsd } from "@/common/money";
import type { Tx } from "@/server/db/types";
import { daysUpTo } from "@/server/ledger/periods";
import { EXPORT_BATCH } from "./export-crossings";
import { readTaskTitles, type SpendFilter, type SpendSum, sumSpend } from "./spend-groups";

/** A day's agents or tasks may be thousands, so they come in batches, by name. */
async function* sumsOfDay(tx: Tx, filter: SpendFilter): AsyncGenerator<SpendSum[]> {
  if (filter.by !== "agent" && filter.by !== "task") return yield sumSpend(tx, filter);
  let last: SpendSum | undefined;
  do {
    const page = { after: last?.sources[0] };
    const sums = await sumSpend(tx, filter, { page, limit: EXPORT_BATCH });
    yield sums;
    last = sums[EXPORT_BATCH - 1];
  } while (last);
}

/** A row for each day and group, as CSV. A name that a spreadsheet would run as a formula stays text. */
export async function* exportSpend(tx: Tx, filter: SpendFilter): AsyncGenerator<string> {
  const { by } = filter;
  const named = { agent: ["project", by], task: ["project", by, "title"] }[by as string] ?? [by];
  const columns = [...new Set(["day", ...named]), "cost_usd", "attempts", "unpriced"];
  yield stringify([columns], { bom: true });
  for (const day of daysUpTo(filter.lastDay, filter.days))
    for await (const sums of sumsOfDay(tx, { ...filter, days: 1, lastDay: day })) {
      const titles = await readTaskTitles(tx, by, sums);
      const rows = sums.map((sum) => ({
        ...sum,
        day,
        [by]: sum.name,
        title: titles.get(sum.name),
        cost_usd: toUsd(sum.costNanos),
      }));
      yield stringify(rows, { columns, escape_formulas: true });
    }
}
