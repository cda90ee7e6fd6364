import { useEffect, useEffectEvent } from "react";

const TAKES_LETTERS = "input:not([type=checkbox]), textarea, select, [role=menu], [aria-modal]";

/** The key in lower case, unless it is being typed into something or belongs to the browser. */
export function shortcutOf(event: KeyboardEvent): string | undefined {
  const isTaken =
    event.metaKey || event.ctrlKey || event.altKey || document.activeElement?.closest(TAKES_LETTERS);
  return isTaken ? undefined : event.key.toLowerCase();
}

/** Listens on the whole page. */
export function useKeyDown(listener: (event: KeyboardEvent) => void): void {
  const onKeyDown = useEffectEvent(listener);
  useEffect(() => {
    document.addEventListener("keydown", onKeyDown);
    return () => document.removeEventListener("keydown", onKeyDown);
  }, []);
}
