import type { Command } from "commander";
import { adminClient } from "@/cli/admin-client";
import { allPages } from "@/cli/all-pages";
import { print, printing, table, withExample } from "@/cli/output";

type CreateOptions = { project: string; agent?: string; executor?: string; ceiling?: string; json?: boolean };

const EXAMPLE = "lanekeeper key create --project docs --agent writer";

export function define(command: Command): void {
  withExample(command, EXAMPLE);

  printing(command.command("create"), EXAMPLE)
    .description("Make a key for a project, or for one of its agents")
    .requiredOption("--project <name>", "the project that it calls for")
    .option("--agent <name>", "bind it to one agent")
    .option("--executor <name>", "the kind of agent that holds it")
    .option("--ceiling <lane>", "a ceiling of its own, which can only tighten the project's")
    .action(async ({ json, ...grant }: CreateOptions) => {
      const made = await adminClient().keys.create.mutate(grant);
      print(
        { json },
        made,
        () =>
          `Created the key ${made.id}. Copy it now; it is shown only once. The dashboard's /connect page has each client's set-up.\n\n${made.key}`,
      );
    });

  printing(command.command("revoke <id>"), "lanekeeper key revoke 0mgx3k2a1000004f2c81d07")
    .description("Revoke a key at once, cutting its running calls")
    .action(async (id: string, options: { json?: boolean }) => {
      const revoked = await adminClient().keys.revoke.mutate({ id });
      print(options, revoked, () =>
        revoked.wasLive ? `Revoked the key ${id}.` : `The key ${id} was already revoked.`,
      );
    });

  printing(command.command("list"), "lanekeeper key list --project docs")
    .description("List the live keys")
    .option("--project <name>", "only this project's")
    .action(async ({ json, project }: { json?: boolean; project?: string }) => {
      const keys = await allPages((cursor) => adminClient().keys.list.query({ project, cursor, limit: 200 }));
      print({ json }, keys, () =>
        table(
          ["id", "key", "project", "agent", "executor", "ceiling"],
          keys.map((key) => [key.id, `${key.prefix}…`, key.project, key.agent, key.executor, key.ceiling]),
        ),
      );
    });
}
