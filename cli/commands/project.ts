import type { Command } from "commander";
import { adminClient } from "@/cli/admin-client";
import { type BudgetOptions, describeMoney, readBudget, withBudgetOptions } from "@/cli/budget-options";
import { print, printing, table, withExample } from "@/cli/output";
import type { Outputs } from "@/server/api/trpc/router";

type Options = BudgetOptions & { json?: boolean; ceiling?: string };
type Project = Outputs["projects"]["show"];

function describe(project: Project): string {
  const { name, ceiling, effectiveCeiling, setBy } = project;
  const lowered = effectiveCeiling === ceiling ? "" : `, lowered to ${effectiveCeiling} by ${setBy}`;
  return `Project  ${name}\nCeiling  ${ceiling}${lowered}\n${describeMoney(project)}`;
}

/** Returns what happened, in a sentence or two. */
async function setProject(name: string, options: Options): Promise<string> {
  const api = adminClient();
  const budget = readBudget(options);
  const summary = (isBudgetChanged: boolean, ceilingChange?: string) =>
    [ceilingChange, isBudgetChanged && "Changed the budget."].filter(Boolean).join(" ") ||
    "Nothing was changed.";

  if (options.ceiling === undefined) {
    const { projects } = await api.projects.list.query();
    if (projects.some((project) => project.name === name.trim()))
      return summary(
        budget !== undefined && (await api.budgets.set.mutate({ project: name, budget })).isBudgetChanged,
      );
    await api.projects.set.mutate({ name, ceiling: "free", expected: null, budget });
    return "Created the project with the ceiling free. Pass --ceiling for another.";
  }
  const { previous, ceiling, isBudgetChanged } = await api.projects.set.mutate({
    name,
    ceiling: options.ceiling,
    budget,
  });
  if (!previous) return `Created the project with the ceiling ${ceiling}.`;
  return summary(
    isBudgetChanged,
    previous === ceiling ? undefined : `Changed the ceiling from ${previous} to ${ceiling}.`,
  );
}

export function define(command: Command): void {
  withBudgetOptions(
    printing(
      command.command("set <name>"),
      "lanekeeper project set docs --ceiling paid --budget 20 --per day",
    ),
  )
    .description("Set a project's ceiling and budget, creating the project if it is missing")
    .option("--ceiling <lane>", "local, free or paid (a new project without it is free)")
    .action(async (name: string, options: Options) => {
      const outcome = await setProject(name, options);
      const project = await adminClient().projects.show.query({ name });
      const advice =
        project.ceiling === "paid" && !project.budget && !options.budget
          ? "\n\nIt has no budget of its own. Set one with --budget USD --per day."
          : "";
      print(options, project, () => `${outcome}\n\n${describe(project)}${advice}`);
    });

  printing(command.command("show <name>"), "lanekeeper project show docs")
    .description("Show a project's ceiling, its budget and all that it has spent")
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
