import type { Command } from "commander";
import { adminClient } from "@/cli/admin-client";
import { print, printing, withExample } from "@/cli/output";
import { readRegistryText } from "@/cli/registry-text";
import { describeValue, fieldLabel } from "@/common/registry/changes";
import type { Outputs } from "@/server/api/trpc/router";

function describeDrift({ subject, field, file, server }: Outputs["hints"]["check"][number]): string {
  if (field === null) return `${subject}: only ${file ? "in the file" : "on the server"}`;
  return `${subject}: ${fieldLabel(field)} is ${describeValue(file)} in the file, ${describeValue(server)} on the server`;
}

async function check(file: string, options: { json?: boolean }): Promise<void> {
  const drift = await adminClient().hints.check.mutate({ text: await readRegistryText(file) });
  print(options, drift, () => drift.map(describeDrift).join("\n") || "The file's hints match the server's.");
  if (drift.length > 0) process.exitCode = 1;
}

export function define(command: Command): void {
  const example = "lanekeeper hints check surface-manifest.json";
  printing(command.command("check"), example)
    .description("List where a file's hints differ from the server's, and exit 1 if any do")
    .argument("<file>", "a registry file or a surface manifest")
    .action(check);
  withExample(command, example);
}
