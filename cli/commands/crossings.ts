import type { Command } from "commander";
import { adminClient } from "@/cli/admin-client";
import { wholeNumber } from "@/cli/options";
import { print, printing, table } from "@/cli/output";
import type { Outputs } from "@/server/api/trpc/router";

const MAX_PAGE = 1000;

export function define(command: Command): void {
  printing(command, "lanekeeper crossings --project docs --limit 10")
    .option("--project <name>", "only this project's")
    .option("--limit <count>", "how many to print", wholeNumber(1, 1_000_000), 50)
    .action(async (options: { project?: string; limit: number; json?: boolean }) => {
      const crossings = await readCrossings(options.project, options.limit);
      const rows = crossings.map((crossing) => [
        crossing.at,
        crossing.outcome,
        crossing.fromModel && `${crossing.fromModel} (${crossing.fromLane})`,
        `${crossing.toModel} (${crossing.toLane})`,
        crossing.cause,
        crossing.project,
        crossing.agent,
        crossing.outcome === "crossed" ? (crossing.costUsd ?? "unknown") : null,
      ]);
      print(options, crossings, () =>
        rows.length > 0
          ? table(["time", "outcome", "from", "to", "cause", "project", "agent", "usd"], rows)
          : "No crossings.",
      );
    });
}

async function readCrossings(project: string | undefined, limit: number) {
  const api = adminClient();
  const crossings = [];
  let cursor: string | null = null;
  do {
    const page: Outputs["crossings"]["list"] = await api.crossings.list.query({
      project,
      cursor,
      limit: Math.min(limit - crossings.length, MAX_PAGE),
    });
    crossings.push(...page.items);
    cursor = page.nextCursor;
  } while (cursor && crossings.length < limit);
  return crossings;
}
