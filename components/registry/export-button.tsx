"use client";

import { useMutation, useQueryClient } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { useTRPC } from "@/components/shell/trpc";
import { Button } from "@/components/ui/button";

export function ExportButton() {
  const [trpc, client] = [useTRPC(), useQueryClient()];
  const download = useMutation({
    async mutationFn() {
      const { text } = await client.fetchQuery(trpc.registry.export.queryOptions());
      const href = URL.createObjectURL(new Blob([text], { type: "application/yaml" }));
      Object.assign(document.createElement("a"), { href, download: "model_registry.yaml" }).click();
      URL.revokeObjectURL(href);
    },
  });
  return (
    <Button icon={Download} pending={download.isPending} onClick={() => download.mutate()}>
      Export
    </Button>
  );
}
