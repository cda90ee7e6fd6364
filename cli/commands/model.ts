import { type Command, Option } from "commander";
import { adminClient } from "@/cli/admin-client";
import { describeChanges } from "@/cli/describe-changes";
import { print, printing, table, withExample } from "@/cli/output";
import { Problem } from "@/common/errors";
import { LANE_REASONS } from "@/common/lane-reasons";
import { LANES } from "@/common/lanes";
import { countLanes, describeLaneCounts } from "@/common/registry/changes";
import { confirmation, isConfirmable, type Suggestion } from "@/common/registry/discovery";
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

function describeSuggestions(suggestions: Suggestion[]): string {
  if (suggestions.length === 0) return "There is nothing to suggest.";
  const columns = ["lane", "priceIn", "priceOut", "contextWindow", "maxOutputTokens"];
  return table(
    ["model", "lane", "in / m", "out / m", "context", "output", "why"],
    suggestions.map(({ id, set, reason }) => [id, ...columns.map((field) => set[field]?.toString()), reason]),
  );
}

async function confirm(ids: string[], options: { lane?: string; json?: boolean }): Promise<void> {
  if (ids.length === 0 && !options.lane)
    throw new Problem(
      "invalid",
      "Name the models to confirm, or give --lane for all that are suggested for one.",
    );
  const { registry } = adminClient();
  const suggestions = (await registry.suggestions.query()).filter(isConfirmable);
  const missing = ids.find((id) => !suggestions.some((suggestion) => suggestion.id === id));
  if (missing)
    throw new Problem("not_found", `Nothing is suggested for ${missing}, so nothing was confirmed.`);
  const chosen = suggestions.filter(
    ({ id, set, seen }) => ids.includes(id) || (options.lane && (set.lane ?? seen.lane) === options.lane),
  );
  const { changes } = await registry.edit.mutate(confirmation(chosen));
  print(options, changes, () => describeChanges(changes).join("\n") || "Nothing was changed.");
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

  printing(command.command("suggestions"), "lanekeeper model suggestions")
    .description("List the lanes, prices and limits that are suggested for models that lack them")
    .action(async (options: { json?: boolean }) => {
      const suggestions = await adminClient().registry.suggestions.query();
      print(options, suggestions, () => describeSuggestions(suggestions));
    });

  printing(
    command.command("confirm [ids...]"),
    "lanekeeper model confirm ollama:qwen3:8b",
    "lanekeeper model confirm --lane paid",
  )
    .description("Accept what is suggested for these models")
    .addOption(
      new Option("--lane <lane>", "also for every model that is in, or is suggested for, this lane").choices(
        LANES,
      ),
    )
    .action(confirm);

  withExample(command, "lanekeeper model list");
}
