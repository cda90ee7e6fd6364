"use client";

import { useQuery } from "@tanstack/react-query";
import { useTRPC } from "@/components/shell/trpc";
import { ButtonLink } from "@/components/ui/button";

/** Nothing for a call that named one model. */
export function OpenChain({ crossingId: id }: { crossingId: string }) {
  const { data: chain } = useQuery(useTRPC().crossings.chain.queryOptions({ id }));
  if (!chain) return null;
  return (
    <ButtonLink variant="ghost" href={`/registry?${new URLSearchParams({ tab: "chains", chain })}`}>
      Open chain
    </ButtonLink>
  );
}
