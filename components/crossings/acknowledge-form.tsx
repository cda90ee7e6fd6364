"use client";

import { useMutation } from "@tanstack/react-query";
import { Check } from "lucide-react";
import { type SubmitEvent, useState } from "react";
import { useTRPC } from "@/components/shell/trpc";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/input";

/** A note, and the button that closes these incidents with it. */
export function AcknowledgeForm({ ids, onDone }: { ids: string[]; onDone?: () => void }) {
  const [note, setNote] = useState("");
  const acknowledge = useMutation(useTRPC().crossings.acknowledge.mutationOptions());
  function submit(event: SubmitEvent) {
    event.preventDefault();
    const onSuccess = () => {
      setNote("");
      onDone?.();
    };
    acknowledge.mutate({ ids, note: note.trim() || undefined }, { onSuccess });
  }
  return (
    <form onSubmit={submit} className="flex gap-2">
      <Input
        aria-label="Note"
        placeholder="Note (optional)"
        maxLength={500}
        value={note}
        onChange={(event) => setNote(event.target.value)}
        className="min-w-0 flex-1"
      />
      <Button type="submit" icon={Check} needs="incidents:acknowledge" pending={acknowledge.isPending}>
        Acknowledge{ids.length > 1 && ` ${ids.length}`}
      </Button>
    </form>
  );
}
