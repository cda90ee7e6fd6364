/** Prisma arguments for one page of a table with time-ordered ids, newest first. Pass the rows to `toPage`. */
export function newestFirst(cursor: string | null | undefined, limit: number) {
  return { where: cursor ? { id: { lt: cursor } } : {}, orderBy: { id: "desc" }, take: limit + 1 } as const;
}

export function toPage<Row extends { id: string }>(rows: Row[], limit: number) {
  const items = rows.slice(0, limit);
  return { items, nextCursor: rows.length > limit ? (items.at(-1)?.id ?? null) : null };
}
