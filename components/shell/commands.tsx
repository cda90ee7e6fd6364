"use client";

import { useRouter } from "next/navigation";
import { createContext, type ReactNode, use, useRef, useState } from "react";
import { PlaceHoldDialog } from "@/components/holds/place-hold-dialog";
import { shortcutOf, useKeyDown } from "@/components/ui/use-key-down";
import { PAGES } from "./nav";
import { Palette } from "./palette";
import { ShortcutSheet } from "./shortcut-sheet";

const SECOND_KEY_MS = 1500;

const OpenPalette = createContext(() => {});

export function useOpenPalette(): () => void {
  return use(OpenPalette);
}

/** The keys that work on every page, and the dialogs that they open. */
export function Commands({ children }: { children: ReactNode }) {
  const router = useRouter();
  const [dialog, setDialog] = useState<ReactNode>();
  const goUntilMs = useRef(0);
  const close = () => setDialog(undefined);
  const openPalette = () => setDialog(<Palette show={setDialog} />);

  function actionOf(key: string): (() => void) | undefined {
    if (Date.now() < goUntilMs.current) {
      goUntilMs.current = 0;
      const page = PAGES.find((candidate) => candidate.key === key);
      return page && (() => router.push(page.href));
    }
    if (key === "g") return () => (goUntilMs.current = Date.now() + SECOND_KEY_MS);
    if (key === "h") return () => setDialog(<PlaceHoldDialog onClose={close} />);
    if (key === "?") return () => setDialog(<ShortcutSheet onClose={close} />);
    if (key !== "/") return undefined;
    const search = document.querySelector<HTMLElement>("main input[type=search]");
    return search ? () => search.focus() : openPalette;
  }

  useKeyDown((event) => {
    const key = shortcutOf(event);
    // Over another dialog, the palette could lead away from what was typed into it.
    const wantsPalette =
      (event.metaKey || event.ctrlKey) && event.key === "k" && !document.querySelector("[aria-modal]");
    const action = wantsPalette ? openPalette : key?.length === 1 && actionOf(key);
    if (!action) return;
    event.preventDefault();
    action();
  });

  return (
    <OpenPalette value={openPalette}>
      {children}
      {dialog}
    </OpenPalette>
  );
}
