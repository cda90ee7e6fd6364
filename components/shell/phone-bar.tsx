"use client";

import { MenuIcon, Search } from "lucide-react";
import { Dialog } from "radix-ui";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { useOpenPalette } from "./commands";
import { Logo } from "./logo";
import { Sidebar } from "./sidebar";

/** On a phone the sidebar is a drawer behind this bar. */
export function PhoneBar() {
  const [open, setOpen] = useState(false);
  const openPalette = useOpenPalette();
  return (
    <header className="sticky top-0 z-30 flex h-12 items-center gap-2 border-b bg-canvas px-2 md:hidden">
      <Dialog.Root open={open} onOpenChange={setOpen}>
        <Dialog.Trigger asChild>
          <Button variant="ghost" icon={MenuIcon} aria-label="Open the menu" />
        </Dialog.Trigger>
        <Dialog.Portal>
          <Dialog.Overlay className="fixed inset-0 z-50 bg-scrim motion-safe:animate-fade" />
          <Dialog.Content
            aria-modal
            aria-describedby={undefined}
            className="fixed inset-y-0 left-0 z-50 w-64 border-r bg-canvas outline-none motion-safe:animate-fade"
          >
            <Dialog.Title className="sr-only">Menu</Dialog.Title>
            <Sidebar onNavigate={() => setOpen(false)} />
          </Dialog.Content>
        </Dialog.Portal>
      </Dialog.Root>
      <Logo />
      <Button variant="ghost" icon={Search} aria-label="Search" onClick={openPalette} className="ml-auto" />
    </header>
  );
}
