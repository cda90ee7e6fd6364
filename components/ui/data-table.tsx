"use client";

import { type MouseEvent, type ReactNode, useMemo, useRef } from "react";
import { Button } from "./button";
import { Card } from "./card";
import { cn } from "./cn";
import { Checkbox } from "./input";
import { NewRowsPill, useLiveRows } from "./live-rows";
import { type Column, cellClass, sortRows } from "./table-columns";
import { TableHead } from "./table-head";
import { useRowKeys } from "./use-row-keys";
import { useRowWindow } from "./use-row-window";

export type { Column };

type DataTableProps<Row> = {
  /** The table's accessible name. */
  label: string;
  rows: readonly Row[];
  columns: readonly Column<Row>[];
  rowId: (row: Row) => string;
  /** Shown instead of the table when there are no rows; usually an `EmptyState`. */
  empty?: ReactNode;
  /** Called on a click or Enter, and by J and K while `openId` is set. */
  onOpen?: (row: Row) => void;
  /** The row whose side panel is open. */
  openId?: string | null;
  /** A column's id, after a "-" when descending; made to be kept in the query string. */
  sort?: string | null;
  onSortChange?: (sort: string) => void;
  selected?: ReadonlySet<string>;
  onSelectedChange?: (ids: Set<string>) => void;
  /** Makes new rows wait behind a count under the pointer or an open panel. It must change with the filters. */
  liveKey?: string;
  /** An infinite query, for a "Load more" footer. */
  more?: { hasNextPage: boolean; isFetchingNextPage: boolean; fetchNextPage: () => unknown };
  rowClassName?: (row: Row) => string | false | undefined;
};

/** Clicks on a row's own controls, and in menus and dialogs that they open, are not clicks on the row. */
function isRowClick({ target, currentTarget }: MouseEvent): boolean {
  return (
    target instanceof Element &&
    currentTarget.contains(target) &&
    !target.closest("a, button, label, input, select")
  );
}

/** The list of every page, in its own card. Long ones draw only the rows in view. */
export function DataTable<Row>(props: DataTableProps<Row>) {
  const { columns, rowId, onOpen, openId, sort, selected, onSelectedChange, liveKey, more } = props;
  const sorted = useMemo(() => sortRows(props.rows, columns, sort), [props.rows, columns, sort]);
  const listKey = liveKey === undefined ? undefined : `${liveKey} ${sort}`;
  const { rows, waiting, reveal, pointerProps } = useLiveRows(sorted, rowId, {
    listKey,
    paused: Boolean(openId),
  });
  const { body, start, end, abovePx, belowPx, measure } = useRowWindow(rows.length);
  const table = useRef<HTMLTableElement>(null);

  useRowKeys(table, (step) => {
    const focused = table.current?.querySelector<HTMLElement>("[data-index]:focus-within")?.dataset.index;
    const from = openId ? rows.findIndex((row) => rowId(row) === openId) : Number(focused ?? start - step);
    const next = rows[from + step];
    if (!next) return;
    table.current?.querySelector<HTMLElement>(`[data-index="${from + step}"]`)?.focus();
    if (openId) onOpen?.(next);
  });

  function checkbox(label: string, ids: string[]) {
    if (!selected || !onSelectedChange) return null;
    const checked = ids.every((id) => selected.has(id));
    function toggle() {
      const next = new Set(selected);
      for (const id of ids) checked ? next.delete(id) : next.add(id);
      onSelectedChange?.(next);
    }
    return <Checkbox aria-label={label} checked={checked} onChange={toggle} className="py-2" />;
  }

  if (rows.length === 0 && props.empty) return <Card>{props.empty}</Card>;
  return (
    <div {...pointerProps} className="min-w-0">
      <NewRowsPill count={waiting} onClick={reveal} />
      <Card>
        <table
          ref={table}
          aria-label={props.label}
          data-row-keys={onOpen && (openId ? "open" : "closed")}
          className="w-full table-fixed"
        >
          <TableHead
            columns={columns}
            sort={sort}
            onSortChange={props.onSortChange}
            selectAll={selected && checkbox("Select all", rows.map(rowId))}
          />
          <tbody ref={body}>
            {abovePx > 0 && <tr style={{ height: abovePx }} />}
            {rows.slice(start, end).map((row, offset) => {
              const id = rowId(row);
              return (
                <tr
                  key={id}
                  ref={measure}
                  data-index={start + offset}
                  aria-current={id === openId || undefined}
                  tabIndex={onOpen && (offset === 0 ? 0 : -1)}
                  onClick={(event) => isRowClick(event) && onOpen?.(row)}
                  onKeyDown={(event) =>
                    event.key === "Enter" && event.target === event.currentTarget && onOpen?.(row)
                  }
                  className={cn(
                    "h-11 scroll-mt-12 not-first:border-t -outline-offset-2",
                    onOpen && "cursor-pointer hover:bg-fg/3",
                    props.rowClassName?.(row),
                    (id === openId || selected?.has(id)) && "bg-accent/7 hover:bg-accent/7",
                  )}
                >
                  {selected && <td className="pl-4">{checkbox(`Select ${id}`, [id])}</td>}
                  {columns.map((column) => (
                    <td key={column.id} className={cn(cellClass(column), "py-1.5")}>
                      {column.cell(row)}
                    </td>
                  ))}
                </tr>
              );
            })}
            {belowPx > 0 && <tr style={{ height: belowPx }} />}
          </tbody>
        </table>
        {more?.hasNextPage && (
          <div className="flex justify-center border-t p-1.5">
            <Button variant="ghost" pending={more.isFetchingNextPage} onClick={() => more.fetchNextPage()}>
              Load more
            </Button>
          </div>
        )}
      </Card>
    </div>
  );
}
