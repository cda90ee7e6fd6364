"use client";

import { useMutation } from "@tanstack/react-query";
import { toast } from "sonner";
import { describeTarget } from "@/common/holds";
import { useTRPC } from "@/components/shell/trpc";
import { Button } from "@/components/ui/button";

export function ReleaseButton({ id }: { id: string }) {
  const release = useMutation(
    useTRPC().holds.release.mutationOptions({
      onSuccess: (hold) =>
        toast(`The hold on ${describeTarget(hold)} ${hold.wasActive ? "is released" : "had already ended"}.`),
    }),
  );
  // The second half of a double click would land on the next hold, which has moved into this place.
  return (
    <Button
      size="sm"
      needs="holds:manage"
      pending={release.isPending}
      onClick={(event) => event.detail < 2 && release.mutate({ id })}
    >
      Release
    </Button>
  );
}
