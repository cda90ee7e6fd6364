import { type Command, Option } from "commander";
import { adminClient } from "@/cli/admin-client";
import { wholeNumber } from "@/cli/options";
import { print, printing, table, withExample } from "@/cli/output";
import { ENDINGS, MAX_ATTEMPTS, TASK_STATES, type TaskState } from "@/common/tasks";
import type { Outputs } from "@/server/api/trpc/router";

type Json = { json?: boolean };
type AddOptions = Json & {
  project: string;
  title: string;
  input?: string;
  executor?: string;
  ceiling?: string;
  priority?: number;
  key?: string;
  budget?: string;
};
type ListOptions = Json & { project?: string; state?: TaskState; limit: number };

const EXAMPLE = 'lanekeeper task add --project docs --title "Fix the broken links" --ceiling free';
const SOME_ID = "0mgx3k2a1000004f2c81d07";

const MOVES = {
  resume: "Queue a waiting task again",
  retry: "Queue a parked or cancelled task again, with all its attempts",
  cancel: "Cancel a task, ending its lease if it is running",
};

function describeSpend({
  spentUsd,
  unpriced,
  ownLogin,
}: {
  spentUsd: string;
  unpriced: number;
  ownLogin: boolean;
}): string {
  return [`$${spentUsd}`, unpriced > 0 && `${unpriced} unpriced`, ownLogin && "unmetered"]
    .filter(Boolean)
    .join(" + ");
}

function describeTask(task: Outputs["tasks"]["get"]): string {
  const executions = task.executions.map((execution) => [
    execution.claimedAt,
    execution.agent,
    execution.calls,
    describeSpend(execution),
    execution.ending ? ENDINGS[execution.ending] : "is running",
  ]);
  return [
    `${task.title}\nIt is ${task.state} in ${task.project}, has used ${task.attempts} of ${MAX_ATTEMPTS} attempts, and has spent ${describeSpend(task)}${task.budgetUsd ? ` of its budget of $${task.budgetUsd}` : ""}.`,
    task.note,
    executions.length > 0 &&
      `\n${table(["claimed", "agent", "calls", "spend", "the execution"], executions)}`,
    task.result != null && `\nResult: ${JSON.stringify(task.result, null, 2)}`,
  ]
    .filter(Boolean)
    .join("\n");
}

export function define(command: Command): void {
  withExample(command, EXAMPLE);

  printing(command.command("add"), EXAMPLE)
    .description("Queue a task")
    .requiredOption("--project <name>", "whose agents may claim it")
    .requiredOption("--title <text>", "one line that names it")
    .option("--input <text>", "what the worker gets, besides the title")
    .option("--executor <name>", "let only this kind of agent claim it")
    .option("--ceiling <lane>", "a ceiling of its own, which can only tighten the project's")
    .option("--budget <usd>", "the most that all its executions together may spend, in US dollars")
    .option("--priority <number>", "higher goes first; the default is 0", Number)
    .option("--key <text>", "adding it again under this key returns the same task")
    .action(async ({ json, key, budget, ...asked }: AddOptions) => {
      const task = await adminClient().tasks.add.mutate({ ...asked, clientKey: key, budgetUsd: budget });
      print({ json }, task, () => `Task ${task.id} is ${task.state}.`);
    });

  printing(command.command("show <id>"), `lanekeeper task show ${SOME_ID}`)
    .description("Show a task, its executions and its result")
    .action(async (id: string, options: Json) => {
      const task = await adminClient().tasks.get.query({ id });
      print(options, task, () => describeTask(task));
    });

  printing(command.command("list"), "lanekeeper task list --state parked")
    .description("List tasks, newest first")
    .option("--project <name>", "only this project's")
    .addOption(new Option("--state <state>", "only those in this state").choices(TASK_STATES))
    .option("--limit <count>", "how many", wholeNumber(1, 200), 50)
    .action(async ({ json, ...filter }: ListOptions) => {
      const { items } = await adminClient().tasks.list.query(filter);
      const rows = items.map((task) => [
        task.id,
        task.project,
        task.state,
        task.attempts,
        describeSpend(task),
        task.title,
      ]);
      print({ json }, items, () =>
        rows.length > 0 ? table(["id", "project", "state", "attempts", "spend", "title"], rows) : "No tasks.",
      );
    });

  for (const verb of Object.keys(MOVES) as (keyof typeof MOVES)[])
    printing(command.command(`${verb} <id>`), `lanekeeper task ${verb} ${SOME_ID}`)
      .description(MOVES[verb])
      .action(async (id: string, options: Json) => {
        const task = await adminClient().tasks[verb].mutate({ id });
        print(options, task, () => `Task ${id} is ${task.state}.`);
      });

  printing(command.command("prioritise <id>"), `lanekeeper task prioritise ${SOME_ID} --priority 10`)
    .description("Change a task's place in the queue")
    .requiredOption("--priority <number>", "higher goes first", Number)
    .action(async (id: string, { priority, json }: Json & { priority: number }) => {
      const task = await adminClient().tasks.prioritise.mutate({ id, priority });
      print({ json }, task, () => `Task ${id} has the priority ${task.priority}.`);
    });
}
