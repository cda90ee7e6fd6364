import type { z } from "zod";
import { pageOut, timeOut } from "@/common/schemas";
import { timeOfId } from "@/server/db/ids";
import { toPage } from "@/server/db/page";
import { allOf, type Sql, sql } from "@/server/db/sql";
import type { Tx } from "@/server/db/types";

/** From `fromId` to just below `belowId`. */
export interface SearchWindow {
  fromId: string;
  belowId: string | undefined;
  limit: number;
}

interface Search {
  table: Sql;
  /** Those that `matching` reads, of the row `c`. */
  columns: Sql;
  /** Selects the narrowest index that holds every match. */
  indexed: Sql | undefined;
  matching: Sql;
  maxScanned: number;
}

/**
 * The ids of the newest matches, from a bounded number of rows, so that a filter that matches nothing is quick too.
 * `floorId` is the last row that the search may read, if older ones could be left.
 */
export async function searchNewest(tx: Tx, { fromId, belowId, limit }: SearchWindow, search: Search) {
  const newestDownTo = (id: string) => sql`FROM ${search.table}
    WHERE ${allOf(search.indexed, sql`id >= ${id}`, belowId && sql`id < ${belowId}`)} ORDER BY id DESC`;
  const [floor] = await tx.$queryRaw<{ id: string }[]>`
    SELECT id ${newestDownTo(fromId)} LIMIT 1 OFFSET ${search.maxScanned - 1}`;
  // The inner limit is never reached. It keeps the planner from trading our index for one that has no bound.
  const rows = await tx.$queryRaw<{ id: string }[]>`
    SELECT id FROM (SELECT ${search.columns} ${newestDownTo(floor?.id ?? fromId)} LIMIT 1000000000) c
    WHERE ${search.matching} ORDER BY id DESC LIMIT ${limit}`;
  return { ids: rows.map(({ id }) => id), floorId: floor?.id };
}

/** `searchedBackTo` is set when the search stopped short of a full page. The cursor goes on from there. */
export function searchedPageOut<Item extends z.ZodType>(item: Item) {
  return pageOut(item).extend({ searchedBackTo: timeOut.nullable() });
}

export function toSearchedPage<Row extends { id: string }>(
  rows: Row[],
  limit: number,
  floorId: string | undefined,
) {
  const page = toPage(rows, limit);
  return page.nextCursor || !floorId
    ? { ...page, searchedBackTo: null }
    : { ...page, nextCursor: floorId, searchedBackTo: timeOfId(floorId) };
}
