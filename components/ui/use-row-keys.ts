import { type RefObject, useEffect, useEffectEvent } from "react";

const STEPS: Record<string, number> = { j: 1, k: -1 };
const TAKES_LETTERS = "input:not([type=checkbox]), textarea, select, [role=menu], [aria-modal]";

/** J and K go to one table: the one with an open row, else the one with the focus, else the page's first. */
export function useRowKeys(table: RefObject<HTMLElement | null>, onStep: (step: number) => void) {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const step = STEPS[event.key.toLowerCase()];
    if (!step || event.metaKey || event.ctrlKey || event.altKey) return;
    if (document.activeElement?.closest(TAKES_LETTERS)) return;
    const owner = ["[data-row-keys=open]", "[data-row-keys]:focus-within", "[data-row-keys]"]
      .map((selector) => document.querySelector(selector))
      .find(Boolean);
    if (owner && owner === table.current) onStep(step);
  });
  useEffect(() => {
    document.addEventListener("keydown", onKeyDown);
    return () => document.removeEventListener("keydown", onKeyDown);
  }, []);
}
