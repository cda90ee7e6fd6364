"use client";

import { useMutation, useQueryClient } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { useTRPC } from "@/components/shell/trpc";
import { Button } from "@/components/ui/button";
import { saveFile } from "@/components/ui/save-file";

export function ExportButton() {
  const [trpc, client] = [useTRPC(), useQueryClient()];
  const download = useMutation({
    async mutationFn() {
      const { text } = await client.fetchQuery(trpc.registry.export.queryOptions());
      saveFile("model_registry.yaml", "application/yaml", text);
    },
  });
  return (
    <Button icon={Download} pending={download.isPending} onClick={() => download.mutate()}>
      Export
    </Button>
  );
}
