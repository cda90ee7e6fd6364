import type { Command } from "commander";
import { adminClient } from "@/cli/admin-client";
import { print, printing, table } from "@/cli/output";
import { CANDIDATE_SOURCES } from "@/common/candidate-sources";
import { describeTarget } from "@/common/holds";
import type { Outputs } from "@/server/api/trpc/router";

function describe({ ceiling, setBy, kept, dropped, holds }: Outputs["routing"]["explain"]): string {
  const tried = kept.map(({ model, lane, source }, index) => [
    index + 1,
    model,
    lane,
    CANDIDATE_SOURCES[source],
  ]);
  const left = dropped.map(({ model, lane, why }) => [model, lane, why]);
  return [
    ...holds.map(
      (hold) => `The call would be refused: ${hold.placedBy} holds ${describeTarget(hold)} (${hold.reason}).`,
    ),
    `The ceiling is ${ceiling}, set by ${setBy}.`,
    tried.length > 0
      ? table(["try", "model", "lane", "from"], tried)
      : "No model is left, so the call would fail.",
    ...(left.length > 0 ? [table(["dropped", "lane", "why"], left)] : []),
  ].join("\n\n");
}

export function define(command: Command): void {
  printing(command, "lanekeeper explain tier-1 --project docs")
    .argument("<model>", "what a request would send as its model: a chain, a model or executor:NAME")
    .requiredOption("--project <name>", "the project that calls")
    .option("--agent <name>", "the agent that calls, for its pins and holds")
    .action(
      async (model: string, { json, ...caller }: { project: string; agent?: string; json?: boolean }) => {
        const route = await adminClient().routing.explain.query({ model, ...caller });
        print({ json }, route, () => describe(route));
      },
    );
}
