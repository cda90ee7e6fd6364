import type { RefObject } from "react";
import { shortcutOf, useKeyDown } from "./use-key-down";

const STEPS: Record<string, number> = { j: 1, k: -1 };

/** J and K go to one table: the one with an open row, else the one with the focus, else the page's first. */
export function useRowKeys(table: RefObject<HTMLElement | null>, onStep: (step: number) => void) {
  useKeyDown((event) => {
    const step = STEPS[shortcutOf(event) ?? ""];
    if (!step) return;
    const owner = ["[data-row-keys=open]", "[data-row-keys]:focus-within", "[data-row-keys]"]
      .map((selector) => document.querySelector(selector))
      .find(Boolean);
    if (owner && owner === table.current) onStep(step);
  });
}
