/**
 * What a live list shows while it must not move: the rows already `shown`, in their order and with fresh
 * values, then any that `latest` adds below them. Rows that would push others down are only counted.
 */
export function steadyRows<Row>(shown: readonly Row[], latest: readonly Row[], rowId: (row: Row) => string) {
  if (shown.length === 0) return { rows: latest, waiting: 0 };
  const shownIds = new Set(shown.map(rowId));
  const fresh = new Map(latest.map((row) => [rowId(row), row]));
  const lastShown = latest.findLastIndex((row) => shownIds.has(rowId(row)));
  const below = lastShown < 0 ? [] : latest.slice(lastShown + 1);
  const waiting = latest.filter((row) => !shownIds.has(rowId(row))).length - below.length;
  // A row missing from `latest` was pushed off the page by the waiting ones or, if none waits, is gone.
  const kept = shown.flatMap((row) => fresh.get(rowId(row)) ?? (waiting > 0 ? [row] : []));
  return { rows: [...kept, ...below], waiting };
}
