import { type Command, Option } from "commander";
import { adminClient } from "@/cli/admin-client";
import { printing } from "@/cli/output";
import { EXPORT_FORMATS, type ExportFormat } from "@/common/registry/patch";

export function define(command: Command): void {
  printing(
    command,
    "lanekeeper export > registry.yaml",
    "lanekeeper export --format model_registry > model_registry.yaml",
  )
    .addOption(
      new Option(
        "--format <format>",
        "model_registry is only models, tiers and special, with lanes as they are in effect",
      )
        .choices(EXPORT_FORMATS)
        .default("lanekeeper"),
    )
    .action(async ({ format, json }: { format: ExportFormat; json?: boolean }) => {
      const { text } = await adminClient().registry.export.query({ format, json });
      process.stdout.write(text);
    });
}
