"use client";

import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import { type ReactNode, useRef } from "react";
import { Button } from "./button";
import { cn } from "./cn";
import type { DialogProps } from "./dialog";
import { useReturnFocus } from "./use-return-focus";

/** The details of one row. The list behind stays usable, so a click or J and K move the panel to another row. */
export function SidePanel(props: DialogProps & { footer?: ReactNode }) {
  const { open = true, onClose, title, description, wide, footer, children } = props;
  const panel = useRef<HTMLDivElement>(null);
  const focus = useReturnFocus();
  return (
    <Radix.Root modal={false} open={open} onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Content
          ref={panel}
          aria-describedby={undefined}
          onInteractOutside={(event) => event.preventDefault()}
          onCloseAutoFocus={focus.onCloseAutoFocus}
          onOpenAutoFocus={(event) => {
            focus.onOpenAutoFocus();
            // Focus in the first field would swallow J and K.
            event.preventDefault();
            panel.current?.focus();
          }}
          className={cn(
            "fixed inset-0 z-40 flex flex-col bg-surface shadow-float outline-none motion-safe:animate-slide sm:inset-2 sm:left-auto sm:max-w-[calc(100vw-1rem)] sm:rounded-xl sm:border",
            wide ? "sm:w-176" : "sm:w-132",
          )}
        >
          <div className="flex items-start gap-3 border-b py-3.5 pr-3.5 pl-5">
            <div className="min-w-0 flex-1 pt-0.5">
              <Radix.Title className="wrap-anywhere font-semibold text-base">{title}</Radix.Title>
              {description && <div className="mt-0.5 text-muted">{description}</div>}
            </div>
            <Button variant="ghost" size="sm" icon={X} aria-label="Close" onClick={onClose} />
          </div>
          <div className="flex flex-1 flex-col gap-5 overflow-y-auto p-5 *:shrink-0">{children}</div>
          {footer && <div className="flex flex-wrap justify-end gap-2 border-t px-5 py-3">{footer}</div>}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
