import type { BulkTable, Merge } from "./bulk";

/** Merges the rows that share a key as the table itself would, in its `add`, `earliest` and `latest` columns. */
export function sumByKey<Row>(table: BulkTable<Row>, rows: readonly Row[]): Row[] {
  if (rows.length === 0) return [];
  const names = Object.keys(table.columns) as (keyof Row)[];
  const mergedAs = (merge: Merge) => names.filter((name) => table.columns[name][1] === merge);
  const [keys, added] = [mergedAs("key"), mergedAs("add")];
  const [earliest, latest] = [mergedAs("earliest"), mergedAs("latest")];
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
    const sum: Row = last;
    // Each column is all numbers or all bigints, and `+` serves both.
    for (const name of added) (sum[name] as number) += row[name] as number;
    for (const name of earliest) if (row[name] < sum[name]) sum[name] = row[name];
    for (const name of latest) if (row[name] > sum[name]) sum[name] = row[name];
  }
  return [...sums.values()];
}
