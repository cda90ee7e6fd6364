"use client";

import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import type { ReactNode } from "react";
import { Button } from "./button";
import { cn } from "./cn";
import { useReturnFocus } from "./use-return-focus";

export type DialogProps = {
  /** Leave it out to show the dialog for as long as it is mounted. */
  open?: boolean;
  onClose: () => void;
  title: ReactNode;
  description?: ReactNode;
  wide?: boolean;
  children?: ReactNode;
};

/** A modal. A stray click outside does not close it, since it may hold typing or a secret. */
export function Dialog(props: DialogProps & { footer?: ReactNode }) {
  const { open = true, onClose, title, description, wide, footer, children } = props;
  return (
    <Radix.Root open={open} onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-50 flex items-end justify-center bg-scrim p-2 motion-safe:animate-fade sm:items-start sm:py-[9dvh]">
          <Radix.Content
            {...useReturnFocus()}
            {...(description ? {} : { "aria-describedby": undefined })}
            aria-modal
            onInteractOutside={(event) => event.preventDefault()}
            className={cn(
              "relative flex max-h-full w-full flex-col rounded-xl border bg-surface shadow-float outline-none",
              wide ? "max-w-3xl" : "max-w-lg",
            )}
          >
            <div className="px-5 pt-4 pr-12 pb-3">
              <Radix.Title className="wrap-anywhere font-semibold text-base">{title}</Radix.Title>
              {description && (
                <Radix.Description className="mt-1 text-muted">{description}</Radix.Description>
              )}
            </div>
            <div className="flex flex-col gap-4 overflow-y-auto px-5 pt-1 pb-5 *:shrink-0">{children}</div>
            {footer && <div className="flex flex-wrap justify-end gap-2 border-t px-5 py-3">{footer}</div>}
            <Button
              variant="ghost"
              size="sm"
              icon={X}
              aria-label="Close"
              onClick={onClose}
              className="absolute top-3.5 right-3.5"
            />
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}
