import { type Rows, readBackup } from "./read-backup";

/** Reads a backup to its end. `sealed` holds the values of every column with "sealed" in its name. */
export async function inspectBackup(file: string) {
  const withSecrets: Rows[] = [];
  const isSealed = (column = "") => /sealed/i.test(column);
  const summary = await readBackup(file, (rows) => rows.columns.some(isSealed) && withSecrets.push(rows));
  const sealed = withSecrets.flatMap(({ columns, json }) =>
    (JSON.parse(json) as unknown[][]).flatMap((row) =>
      row.filter((value, index): value is string => value !== null && isSealed(columns[index])),
    ),
  );
  return { ...summary, sealed };
}
