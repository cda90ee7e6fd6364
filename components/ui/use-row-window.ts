import { useWindowVirtualizer } from "@tanstack/react-virtual";
import { useLayoutEffect, useRef, useState } from "react";

const MAX_PLAIN_ROWS = 150;

/** Which rows of a long table are near the viewport, and the room that the others take. */
export function useRowWindow(count: number) {
  const body = useRef<HTMLTableSectionElement>(null);
  const [topPx, setTopPx] = useState(0);
  const enabled = count > MAX_PLAIN_ROWS;
  useLayoutEffect(() => {
    if (enabled && body.current) setTopPx(Math.round(body.current.getBoundingClientRect().top + scrollY));
  });
  const virtualizer = useWindowVirtualizer({
    enabled,
    count,
    estimateSize: () => 44,
    overscan: 15,
    scrollMargin: topPx,
    initialOffset: () => (typeof window === "undefined" ? 0 : scrollY),
  });
  if (!enabled) return { body, start: 0, end: count, abovePx: 0, belowPx: 0, measure: undefined };
  const items = virtualizer.getVirtualItems();
  const [first, last] = [items[0], items.at(-1)];
  return {
    body,
    start: first?.index ?? 0,
    end: last ? last.index + 1 : 0,
    abovePx: first ? first.start - topPx : 0,
    belowPx: virtualizer.getTotalSize() - (last ? last.end - topPx : 0),
    measure: virtualizer.measureElement,
  };
}
