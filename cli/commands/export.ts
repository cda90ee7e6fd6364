import type { Command } from "commander";
import { adminClient } from "@/cli/admin-client";
import { printing } from "@/cli/output";

export function define(command: Command): void {
  printing(command, "lanekeeper export > model_registry.yaml").action(async (options: { json?: boolean }) => {
    const { text } = await adminClient().registry.export.query({ format: options.json ? "json" : "yaml" });
    process.stdout.write(text);
  });
}
