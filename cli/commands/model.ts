import type { Command } from "commander";
import { adminClient } from "@/cli/admin-client";
import { describeChanges } from "@/cli/describe-changes";
import { print, printing, table, withExample } from "@/cli/output";
import { Problem } from "@/common/errors";
import { LANE_REASONS } from "@/common/lane-reasons";
import { countLanes, describeLaneCounts } from "@/common/registry/changes";
import type { Outputs } from "@/server/api/trpc/router";

type Model = Outputs["registry"]["list"]["models"][number];
type SetOptions = Partial<Record<"lane" | "executor" | "evidence" | "status", string>> & {
  add?: boolean;
  json?: boolean;
};

function describeModels(models: Model[]): string {
  return table(
    ["model", "lane", "in effect", "status", "executor", "why"],
    models.map((model) => [
      model.id,
      model.lane,
      model.effectiveLane,
      model.status,
      model.preferredExecutor,
      model.laneReason === "curated" ? "" : LANE_REASONS[model.laneReason],
    ]),
  );
}

const orNone = (text: string | undefined) => (text === "none" || text === "" ? null : text);

async function setModel(id: string, options: SetOptions): Promise<void> {
  const { lane, executor, evidence, status, add } = options;
  if (!add && [lane, executor, evidence, status].every((value) => value === undefined))
    throw new Problem("invalid", "Say what to set: --lane, --executor, --evidence or --status.");
  const { registry } = adminClient();
  const set = { lane: orNone(lane), preferredExecutor: orNone(executor), evidence: orNone(evidence), status };
  const { changes } = await registry.edit.mutate({ models: [{ id, set, seen: add ? null : {} }] });
  const models = (await registry.list.query()).models.filter((model) => model.id === id.trim());
  print(options, models, () =>
    [describeChanges(changes).join("\n") || "Nothing was changed.", describeModels(models)].join("\n\n"),
  );
}

export function define(command: Command): void {
  printing(
    command.command("set <id>"),
    'lanekeeper model set ollama:qwen3:8b --lane local --evidence "on the rack"',
  )
    .description("Change a model. Setting its lane verifies it today and lifts a suspension")
    .option("--lane <lane>", "local, free, paid, or none for uncurated")
    .option("--executor <name>", "the executor that it suits best, or none")
    .option("--evidence <text>", "why its lane is right")
    .option("--status <status>", "active, deprecated or quarantined")
    .option("--add", "add the model, which is not in the registry yet")
    .action(setModel);

  printing(command.command("list"), "lanekeeper model list")
    .description("List the models, with the lane that each is in and why")
    .action(async (options: { json?: boolean }) => {
      const { models } = await adminClient().registry.list.query();
      const counts = countLanes(models.map(({ effectiveLane }) => effectiveLane));
      print(options, models, () => `${describeModels(models)}\n\n${describeLaneCounts(counts)}.`);
    });

  withExample(command, "lanekeeper model list");
}
