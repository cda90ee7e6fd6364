import type { Command } from "commander";
import { adminClient } from "@/cli/admin-client";
import { type BudgetOptions, describeMoney, readBudget, withBudgetOptions } from "@/cli/budget-options";
import { print, printing, withExample } from "@/cli/output";
import { Problem } from "@/common/errors";
import { describeIssues } from "@/server/api/describe-issues";

type Options = BudgetOptions & { json?: boolean; timeZone?: string };

const EXAMPLE = "lanekeeper fleet set --budget 200 --per month --time-zone Europe/Berlin";

async function show(options: Options): Promise<void> {
  const fleet = await adminClient().budgets.fleet.query();
  print(
    options,
    fleet,
    () => `${describeMoney(fleet)}\n\nDays and months begin at midnight in ${fleet.timeZone}.`,
  );
}

/** Whoever may set the zone may set any budget, so only a bad amount could leave the two half done. */
async function checkAmount(limitUsd: unknown): Promise<void> {
  const { usdSchema } = await import("@/common/schemas");
  const { error } = usdSchema("A budget").safeParse(limitUsd);
  if (error) throw new Problem("invalid", describeIssues(error));
}

export function define(command: Command): void {
  withExample(command, EXAMPLE);

  withBudgetOptions(printing(command.command("set"), EXAMPLE))
    .description("Set the budget that all projects share, and the time zone of every budget")
    .option("--time-zone <name>", "where days and months begin, such as America/New_York")
    .action(async (options: Options) => {
      const { budgets } = adminClient();
      const budget = readBudget(options);
      if (options.timeZone !== undefined) {
        if (budget) await checkAmount(budget.limitUsd);
        await budgets.setTimeZone.mutate({ timeZone: options.timeZone });
      }
      if (budget !== undefined) await budgets.set.mutate({ budget });
      await show(options);
    });

  printing(command.command("show"), "lanekeeper fleet show")
    .description("Show the fleet's budget and all that it has spent")
    .action(show);
}
