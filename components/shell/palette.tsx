"use client";

import { Command } from "cmdk";
import { Search } from "lucide-react";
import { Dialog } from "radix-ui";
import { useState } from "react";
import { cn } from "@/components/ui/cn";
import { ITEM_CLASS } from "@/components/ui/combobox";
import { Truncate } from "@/components/ui/text";
import { useReturnFocus } from "@/components/ui/use-return-focus";
import { useRefusal } from "@/components/ui/viewer";
import { type Entry, type Show, useEntries } from "./palette-entries";

function Item({ entry: { label, icon: Icon, detail, needs, run }, value }: { entry: Entry; value: string }) {
  const refusal = useRefusal(needs);
  return (
    <Command.Item
      value={value}
      disabled={refusal !== undefined}
      onSelect={run}
      className={cn(ITEM_CLASS, "h-10 gap-2.5 sm:h-9", refusal && "cursor-not-allowed text-muted")}
    >
      <Icon className="text-muted" />
      <Truncate className="flex-1">{label}</Truncate>
      {refusal ? <span className="text-xs">{refusal}</span> : detail}
    </Command.Item>
  );
}

export function Palette({ show }: { show: Show }) {
  const [search, setSearch] = useState("");
  const groups = Object.entries(useEntries(search, show)).filter(([, entries]) => entries.length > 0);
  const values = groups.flatMap(([heading, entries]) => entries.map(({ label }) => `${heading} ${label}`));
  // Results arrive after the typing, and Enter must take the best of them unless the person has moved.
  const [choice, setChoice] = useState({ among: "", value: "" });
  const among = values.join("\n");
  return (
    <Dialog.Root open onOpenChange={() => show()}>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-50 flex items-start justify-center bg-scrim p-2 motion-safe:animate-fade sm:pt-[14dvh]">
          <Dialog.Content
            {...useReturnFocus()}
            aria-modal
            aria-describedby={undefined}
            className="floating w-full max-w-xl rounded-xl outline-none"
          >
            <Dialog.Title className="sr-only">Search and act</Dialog.Title>
            <Command
              loop
              shouldFilter={false}
              label="Search"
              value={choice.among === among ? choice.value : values[0]}
              onValueChange={(value) => setChoice({ among, value })}
            >
              <div className="flex items-center gap-2.5 border-b px-3.5">
                <Search className="text-muted" />
                <Command.Input
                  value={search}
                  onValueChange={setSearch}
                  maxLength={200}
                  placeholder="A page, project, agent, model or action"
                  className="h-12 w-full text-base outline-none placeholder:text-muted"
                />
              </div>
              <Command.List className="max-h-[min(26rem,60dvh)] scroll-py-8 overflow-y-auto p-1.5 max-sm:[&_kbd]:hidden">
                <Command.Empty className="p-2 text-muted">Nothing matches.</Command.Empty>
                {groups.map(([heading, entries]) => (
                  <Command.Group
                    key={heading}
                    heading={<span className="block px-2 pt-2 pb-1 text-muted text-xs">{heading}</span>}
                    value={heading}
                  >
                    {entries.map((entry) => (
                      <Item key={entry.label} entry={entry} value={`${heading} ${entry.label}`} />
                    ))}
                  </Command.Group>
                ))}
              </Command.List>
            </Command>
          </Dialog.Content>
        </Dialog.Overlay>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
