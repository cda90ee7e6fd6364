"use client";

import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { EditingProvider } from "@/components/registry/editing";
import { useTRPC } from "@/components/shell/trpc";
import { ChainStep } from "./chain-step";
import { type Found, ProvidersStep } from "./providers-step";

/** From no provider to a chain that tries a local model and then a paid one, without typing a model's name. */
export function FirstChainDialog({ onClose }: { onClose: () => void }) {
  const { data: registry } = useQuery(useTRPC().registry.list.queryOptions());
  const [found, setFound] = useState<Found>();
  if (!registry) return null;
  return (
    <EditingProvider>
      {found ? (
        <ChainStep {...found} onClose={onClose} />
      ) : (
        <ProvidersStep registry={registry} onFound={setFound} onClose={onClose} />
      )}
    </EditingProvider>
  );
}
