import { stringify } from "csv-stringify/sync";
import type { Tx } from "@/server/db/types";
import type { CrossingFilter } from "./crossing-filter";
import { crossingOut, findCrossingPage, readCrossings } from "./list-crossings";

/** Small enough that writing one out does not hold up the gateway's streams. */
export const EXPORT_BATCH = 50;
/** A search costs much the same however many it finds. */
const IDS_AT_ONCE = 10 * EXPORT_BATCH;

const COLUMNS = crossingOut.keyof().options;

export const EXPORT_FORMATS = {
  csv: {
    type: "text/csv; charset=utf-8",
    // Without the byte order mark, Excel misreads every name that is not ASCII.
    head: stringify([COLUMNS], { bom: true }),
    rows: (rows: object[]) => stringify(rows, { columns: COLUMNS, escape_formulas: true }),
    between: "",
    tail: "",
  },
  json: {
    type: "application/json; charset=utf-8",
    head: "[\n",
    rows: (rows: object[]) => rows.map((row) => JSON.stringify(row)).join(",\n"),
    between: ",\n",
    tail: "\n]\n",
  },
};

/** The text of the file, newest first. A batch is read only when the one before it has been taken. */
export async function* exportCrossings(
  tx: Tx,
  filter: CrossingFilter,
  format: keyof typeof EXPORT_FORMATS,
  nowMs: number,
): AsyncGenerator<string> {
  const { head, rows, between, tail } = EXPORT_FORMATS[format];
  yield head;
  let cursor: string | null = null;
  let separator = "";
  do {
    const page = await findCrossingPage(tx, { ...filter, cursor, limit: IDS_AT_ONCE }, nowMs);
    for (let from = 0; from < page.items.length; from += EXPORT_BATCH) {
      const crossings = await readCrossings(
        tx,
        page.items.slice(from, from + EXPORT_BATCH).map(({ id }) => id),
      );
      // Retention may have taken them since they were found.
      if (crossings.length === 0) continue;
      yield separator + rows(crossings.map((crossing) => crossingOut.parse(crossing)));
      separator = between;
    }
    cursor = page.nextCursor;
  } while (cursor);
  yield tail;
}
