import type { BulkTable } from "./bulk";

/** Merges the rows that share a key by summing their `add` columns, as the table itself would. */
export function sumByKey<Row>(table: BulkTable<Row>, rows: readonly Row[]): Row[] {
  if (rows.length === 0) return [];
  const names = Object.keys(table.columns) as (keyof Row)[];
  const keys = names.filter((name) => table.columns[name][1] === "key");
  const added = names.filter((name) => table.columns[name][1] === "add");
  const sums = new Map<string, Row>();
  let last: Row | undefined;
  for (const row of rows) {
    // Neighbours mostly share their key, and comparing is cheaper than building one.
    if (!last || keys.some((name) => last?.[name] !== row[name])) {
      const key = keys.map((name) => row[name]).join("\0");
      last = sums.get(key);
      if (!last) {
        last = { ...row };
        sums.set(key, last);
        continue;
      }
    }
    // Each column is all numbers or all bigints, and `+` serves both.
    for (const name of added) (last[name] as number) += row[name] as number;
  }
  return [...sums.values()];
}
