import { type Command, Option } from "commander";
import { adminClient } from "@/cli/admin-client";
import { allPages } from "@/cli/all-pages";
import { durationS } from "@/cli/duration";
import { print, printing, table, withExample } from "@/cli/output";
import { Problem } from "@/common/errors";
import { describeTarget } from "@/common/holds";
import type { Outputs } from "@/server/api/trpc/router";

type Hold = Outputs["holds"]["place"];
type TargetOptions = { fleet?: boolean; project?: string; agent?: string; task?: string };
type PlaceOptions = TargetOptions & { reason: string; drain?: boolean; for?: number; json?: boolean };

const EXAMPLE = 'lanekeeper hold place --project docs --reason "Runaway retries" --for 2h';

function targetOf({ fleet, project, agent, task }: TargetOptions) {
  if (fleet) return { scope: "fleet" } as const;
  if (task !== undefined) return { scope: "task", taskId: task } as const;
  if (agent !== undefined) return { scope: "agent", project, agent } as const;
  if (project !== undefined) return { scope: "project", project } as const;
  throw new Problem("invalid", "Say what to hold: --fleet, --project NAME, --agent NAME or --task ID.");
}

function describeEnd({ releasedBy, releasedAt, expiresAt }: Hold): string {
  if (releasedBy) return `released by ${releasedBy}`;
  if (releasedAt) return "expired";
  return expiresAt ? `until ${expiresAt}` : "until released";
}

export function define(command: Command): void {
  withExample(command, EXAMPLE);

  printing(command.command("place"), EXAMPLE)
    .description("Hold the fleet, a project, an agent or a task")
    .addOption(new Option("--fleet", "hold everything").conflicts(["project", "agent"]))
    .option("--project <name>", "hold this project or, with --agent, say whose agent it is")
    .option("--agent <name>", "hold this agent")
    .addOption(new Option("--task <id>", "hold this task").conflicts(["fleet", "project", "agent"]))
    .requiredOption("--reason <text>", "why; people and the held agents see it")
    .option("--drain", "let running work finish, and only stop new claims")
    .option("--for <time>", "let it expire, for example after 30m or 2h", durationS)
    .action(async (options: PlaceOptions) => {
      const hold = await adminClient().holds.place.mutate({
        ...targetOf(options),
        reason: options.reason,
        mode: options.drain ? "drain" : "stop",
        forS: options.for,
      });
      const verb = hold.mode === "drain" ? "Draining" : "Holding";
      print(
        options,
        hold,
        () =>
          `${verb} ${describeTarget(hold)} ${describeEnd(hold)}.\nTo release it: lanekeeper hold release ${hold.id}`,
      );
    });

  printing(command.command("release <id>"), "lanekeeper hold release 0mgx3k2a1000004f2c81d07")
    .description("Release one hold; others on the same agents stay")
    .action(async (id: string, options: { json?: boolean }) => {
      const hold = await adminClient().holds.release.mutate({ id });
      const ending = hold.releasedBy ? `was already released by ${hold.releasedBy}` : "had already expired";
      print(
        options,
        hold,
        () => `The hold on ${describeTarget(hold)} ${hold.wasActive ? "is released" : ending}.`,
      );
    });

  printing(command.command("list"), "lanekeeper hold list --all")
    .description("List the holds that stand, newest first")
    .option("--all", "include released and expired holds")
    .action(async (options: { all?: boolean; json?: boolean }) => {
      const api = adminClient();
      const holds = options.all
        ? await allPages((cursor) => api.holds.list.query({ cursor, limit: 200 }))
        : await api.holds.active.query();
      const rows = holds.map((hold) => [
        hold.id,
        describeTarget(hold),
        hold.mode,
        hold.placedBy,
        describeEnd(hold),
        hold.reason,
      ]);
      print(options, holds, () =>
        rows.length > 0 ? table(["id", "on", "mode", "by", "state", "reason"], rows) : "No holds.",
      );
    });
}
