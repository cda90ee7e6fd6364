import type { Command } from "commander";
import { adminClient } from "@/cli/admin-client";
import { print, printing, table, withExample } from "@/cli/output";
import type { Outputs } from "@/server/api/trpc/router";

type Options = { json?: boolean; ceiling?: string };
type Project = Outputs["projects"]["show"];

function describe({ name, ceiling, effectiveCeiling, setBy, spentUsd, unpriced }: Project): string {
  const lowered = effectiveCeiling === ceiling ? "" : `, lowered to ${effectiveCeiling} by ${setBy}`;
  const unknown = unpriced > 0 ? `, not counting attempts without a price (${unpriced})` : "";
  return `Project  ${name}\nCeiling  ${ceiling}${lowered}\nSpent    $${spentUsd}${unknown}`;
}

/** Returns what happened, in a sentence. */
async function setProject(name: string, ceiling: string | undefined): Promise<string> {
  const api = adminClient();
  if (ceiling === undefined) {
    const { projects } = await api.projects.list.query();
    if (projects.some((project) => project.name === name.trim())) return "Nothing was changed.";
    await api.projects.set.mutate({ name, ceiling: "free", expected: null });
    return "Created the project with the ceiling free. Pass --ceiling for another.";
  }
  const { previous, ceiling: lane } = await api.projects.set.mutate({ name, ceiling });
  if (!previous) return `Created the project with the ceiling ${lane}.`;
  return previous === lane ? "Nothing was changed." : `Changed the ceiling from ${previous} to ${lane}.`;
}

export function define(command: Command): void {
  printing(command.command("set <name>"), "lanekeeper project set docs --ceiling free")
    .description("Set a project's ceiling, creating the project if it is missing")
    .option("--ceiling <lane>", "local, free or paid (a new project without it is free)")
    .action(async (name: string, options: Options) => {
      const outcome = await setProject(name, options.ceiling);
      const project = await adminClient().projects.show.query({ name });
      print(options, project, () => `${outcome}\n\n${describe(project)}`);
    });

  printing(command.command("show <name>"), "lanekeeper project show docs")
    .description("Show a project's ceiling and all that it has spent")
    .action(async (name: string, options: Options) => {
      const project = await adminClient().projects.show.query({ name });
      print(options, project, () => describe(project));
    });

  printing(command.command("list"), "lanekeeper project list")
    .description("List the projects and their ceilings")
    .action(async (options: Options) => {
      const { projects } = await adminClient().projects.list.query();
      print(options, projects, () =>
        table(
          ["project", "ceiling", "in effect"],
          projects.map((row) => [row.name, row.ceiling, row.effectiveCeiling]),
        ),
      );
    });

  withExample(command, "lanekeeper project set docs --ceiling free");
}
