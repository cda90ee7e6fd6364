import { createReadStream } from "node:fs";
import { text as readText } from "node:stream/consumers";
import type { Command } from "commander";
import { adminClient } from "@/cli/admin-client";
import { describeChanges } from "@/cli/describe-changes";
import { print, printing } from "@/cli/output";
import { describeLaneCounts } from "@/common/registry/changes";
import { MAX_FILE_BYTES } from "@/common/registry/patch";
import type { Outputs } from "@/server/api/trpc/router";

interface Options {
  apply?: boolean;
  reconfirm?: boolean;
  json?: boolean;
}

function describePlan(
  { changes, lanes, moved }: Outputs["registry"]["applyImport"],
  options: Options,
): string {
  const lines = describeChanges(changes);
  if (changes.length > 0) lines.push("");
  if (moved.length > 0 && !options.reconfirm)
    lines.push(
      `A new address suspends the lane of ${moved.join(", ")}.`,
      options.apply
        ? 'To lift a suspension, run "lanekeeper model set ID --lane LANE".'
        : "If those lanes still hold there, add --reconfirm.",
    );
  lines.push(`${describeLaneCounts(lanes)}.`);
  if (changes.length === 0) lines.push("The file changes nothing.");
  else lines.push(options.apply ? "Applied." : "Nothing was changed. Add --apply to apply it.");
  return lines.join("\n");
}

export function define(command: Command): void {
  printing(command, "lanekeeper import model_registry.yaml", "lanekeeper import model_registry.yaml --apply")
    .argument("<file>", "a registry file, in YAML or JSON")
    .option("--apply", "apply the changes, rather than only show them")
    .option("--reconfirm", "vouch that free and local lanes still hold at each address that the file changes")
    .action(async (file: string, options: Options) => {
      // One byte past the limit is enough for the server to refuse it.
      const text = await readText(createReadStream(file, { end: MAX_FILE_BYTES }));
      const { registry } = adminClient();
      const step = options.apply ? registry.applyImport : registry.previewImport;
      const plan = await step.mutate({ text, reconfirm: options.reconfirm });
      print(options, { applied: options.apply ?? false, ...plan }, () => describePlan(plan, options));
    });
}
