import type { Command } from "commander";
import { adminClient } from "@/cli/admin-client";
import { describeChanges } from "@/cli/describe-changes";
import { describeReview } from "@/cli/describe-review";
import { print, printing } from "@/cli/output";
import { readRegistryText } from "@/cli/registry-text";
import { describeLaneCounts } from "@/common/registry/changes";
import type { Answers } from "@/common/registry/litellm";
import type { Outputs } from "@/server/api/trpc/router";

interface Options extends Answers {
  apply?: boolean;
  reconfirm?: boolean;
  json?: boolean;
}

function describePlan(
  { changes, lanes, moved, review }: Outputs["registry"]["applyImport"],
  options: Options,
): string {
  const lines = describeChanges(changes);
  if (changes.length > 0) lines.push("");
  if (review) lines.push(...describeReview(review, options));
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

const collect = (value: string, earlier: string[] = []) => [...earlier, value];

export function define(command: Command): void {
  printing(
    command,
    "lanekeeper import model_registry.yaml",
    "lanekeeper import model_registry.yaml --apply",
    "lanekeeper import config.yaml --confirm ollama:qwen3:8b --own-hardware ollama --apply",
  )
    .argument("<file>", "a registry file, in YAML or JSON, or LiteLLM's config.yaml")
    .option("--apply", "apply the changes, rather than only show them")
    .option("--reconfirm", "vouch that free and local lanes still hold at each address that the file changes")
    .option("--confirm <id>", "LiteLLM: confirm the lane suggested for a model; may be repeated", collect)
    .option(
      "--own-hardware <name>",
      "LiteLLM: mark a provider as your own hardware; may be repeated",
      collect,
    )
    .action(async (file: string, options: Options) => {
      const text = await readRegistryText(file);
      const { registry } = adminClient();
      const step = options.apply ? registry.applyImport : registry.previewImport;
      const { reconfirm, confirm, ownHardware } = options;
      const plan = await step.mutate({ text, reconfirm, confirm, ownHardware });
      print(options, { applied: options.apply ?? false, ...plan }, () => describePlan(plan, options));
    });
}
