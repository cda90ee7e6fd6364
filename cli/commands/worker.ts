import { setMaxListeners } from "node:events";
import { hostname } from "node:os";
import { resolve } from "node:path";
import type { Command } from "commander";
import { durationS } from "@/cli/duration";
import { refuseLateOptions, wholeNumber } from "@/cli/options";
import { note, withExample } from "@/cli/output";
import { stopSignal } from "@/cli/stop-signal";
import { HubClient } from "@/client/hub-client";
import { work } from "@/client/work";
import { commandHandler } from "@/client/worker/command-handler";
import { readEnvCeiling } from "@/common/env-ceiling";

interface Options {
  name?: string;
  count: number;
  executor?: string;
  timeout?: number;
  dir?: string;
  ownLogin?: boolean;
}

const TASKS_FOLDER = "lanekeeper-tasks";

const CONTRACT = `
The command reads its task as JSON on standard input, and may write a result to $LANEKEEPER_RESULT_FILE.
Exit status 0 completes the task, 75 leaves it waiting, and any other fails the attempt.
The hub's nudges are added to $LANEKEEPER_NUDGE_FILE.`;

async function runWorkers(program: string, args: string[], options: Options): Promise<void> {
  const { name = hostname(), count, executor, timeout, ownLogin = false } = options;
  const dir = options.dir ?? (count > 1 ? TASKS_FOLDER : undefined);
  const stopping = new AbortController();
  const { signal } = stopping;
  let failure: unknown;
  const fail = (error: unknown) => {
    failure ??= error;
    stopping.abort();
  };
  const handler = commandHandler({
    hub: new HubClient({ agent: name }),
    program,
    args,
    tasksFolder: dir && resolve(dir),
    ceiling: readEnvCeiling(process.env)?.lane,
    ownLogin,
    log: note,
    onCannotStart: fail,
  });

  setMaxListeners(0, signal, process.stdout, process.stderr);
  void stopSignal().then(() => stopping.abort());
  // A closed terminal or pipe would otherwise end the worker before it has given its tasks back.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", fail);

  const agents = Array.from({ length: count }, (_, index) => (count > 1 ? `${name}-${index + 1}` : name));
  const terms = { executor, ownLogin, signal, timeoutMs: timeout && timeout * 1000 };
  await Promise.all(
    agents.map((agent) =>
      work(handler, { ...terms, agent, log: (line) => note(`[${agent}] ${line}`) }).catch(fail),
    ),
  );
  if (failure) throw failure;
}

export function define(command: Command): void {
  withExample(command.addHelpText("after", CONTRACT), "lanekeeper worker --name writer -- python agent.py")
    .usage("[options] -- COMMAND...")
    .argument("<command>", "the program to run for each task")
    .argument("[arguments...]")
    .passThroughOptions()
    .hook("preAction", refuseLateOptions)
    .option("--name <name>", "the agent's name under a project key (default: this machine's)")
    .option("--count <n>", "run this many tasks at once, each in its own folder", wholeNumber(1, 256), 1)
    .option("--dir <folder>", `give each task a folder in this one (with --count: ./${TASKS_FOLDER})`)
    .option("--executor <name>", "also take this executor's tasks")
    .option("--timeout <time>", "stop and fail a task that takes longer (default: 2h)", durationS)
    .option("--own-login", "let a harness use its subscription; claims only under ceiling paid")
    .action(runWorkers);
}
