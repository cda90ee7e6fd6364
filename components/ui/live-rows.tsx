"use client";

import { ArrowUp } from "lucide-react";
import { type PointerEvent, useLayoutEffect, useReducer, useRef, useState } from "react";
import { formatCount } from "./format";
import { steadyRows } from "./steady-rows";

type LiveOptions = {
  /** Names the filters; a list under another key is shown at once. */ listKey: string | undefined;
  paused: boolean;
};

/** Keeps a list still while it is `paused` or the pointer is over the element given `pointerProps`. `DataTable` uses it for `liveKey`. */
export function useLiveRows<Row>(
  latest: readonly Row[],
  rowId: (row: Row) => string,
  { listKey, paused }: LiveOptions,
) {
  const [hovered, setHovered] = useState(false);
  const [, render] = useReducer((count: number) => count + 1, 0);
  const shown = useRef({ listKey, rows: latest });
  const still = (hovered || paused) && listKey !== undefined && listKey === shown.current.listKey;
  const { rows, waiting } = still
    ? steadyRows(shown.current.rows, latest, rowId)
    : { rows: latest, waiting: 0 };
  useLayoutEffect(() => {
    shown.current = { listKey, rows };
  });
  return {
    rows,
    waiting,
    reveal() {
      shown.current = { listKey, rows: latest };
      render();
    },
    pointerProps: {
      onPointerMove: (event: PointerEvent) => setHovered(event.pointerType === "mouse"),
      onPointerLeave: () => setHovered(false),
    },
  };
}

/** The "3 new" pill. It takes no room, so the list below it stays where it is. */
export function NewRowsPill({ count, onClick }: { count: number; onClick: () => void }) {
  if (count === 0) return null;
  return (
    <div className="sticky top-16 z-20 flex h-0 pl-4 md:top-4">
      <button
        type="button"
        onClick={onClick}
        className="-mt-3.5 flex h-6 items-center gap-1 rounded-full bg-accent px-2.5 font-medium text-surface text-xs shadow-float"
      >
        <ArrowUp className="size-3" />
        {formatCount(count)} new
      </button>
    </div>
  );
}
