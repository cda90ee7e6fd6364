"use client";

import { Check, Copy } from "lucide-react";
import { useRef, useState } from "react";
import { toast } from "sonner";
import { Button } from "./button";
import { Callout } from "./callout";
import { cn } from "./cn";

type CopyProps = { value: string /** Names the button: "Copy …". */; label?: string; className?: string };

/** A command, id or snippet with a copy button. It keeps line breaks and wraps long lines. */
export function CopyField({ value, label = "text", className }: CopyProps) {
  const text = useRef<HTMLElement>(null);
  const [copied, setCopied] = useState(false);

  async function copy() {
    try {
      await navigator.clipboard.writeText(value);
      setCopied(true);
      setTimeout(() => setCopied(false), 1500);
    } catch {
      // Browsers offer no clipboard to a page served over plain HTTP on a LAN.
      if (text.current) getSelection()?.selectAllChildren(text.current);
      toast("The browser did not allow copying. The text is selected, so copy it yourself.");
    }
  }

  return (
    <div className={cn("flex items-start gap-2 rounded-md border bg-canvas p-0.5 pl-3 text-left", className)}>
      <code
        ref={text}
        dir="ltr"
        className="wrap-anywhere min-w-0 flex-1 whitespace-pre-wrap py-1 font-mono text-xs/5"
      >
        {value}
      </code>
      <Button
        variant="ghost"
        size="sm"
        icon={copied ? Check : Copy}
        aria-label={copied ? "Copied" : `Copy ${label}`}
        onClick={copy}
      />
    </div>
  );
}

/** A key, token or link that the server will never show again; `label` says which. */
export function SecretOnce({ value, label }: { value: string; label: string }) {
  return (
    <Callout tone="accent" title={`Copy this ${label} now. It is shown only once.`}>
      <CopyField value={value} label={label} className="mt-2 bg-surface" />
    </Callout>
  );
}
