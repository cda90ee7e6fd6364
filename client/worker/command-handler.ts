import { mkdirSync, readdirSync, rmdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { makeCodexHome } from "@/client/command/codex-home";
import { commandEnvironment } from "@/client/command/environment";
import { CannotStart, findProgram, NOT_EXECUTABLE, NOT_FOUND } from "@/client/command/find-program";
import { Ending, endAs, type Handler, type TaskContext } from "@/client/handler";
import type { HubClient } from "@/client/hub-client";
import { messageOf } from "@/client/hub-error";
import type { Task } from "@/client/hub-types";
import { untilItLands } from "@/client/patience";
import type { Lane } from "@/common/lanes";
import type { CommandTerms } from "@/common/run-api";
import { describeSize } from "@/common/sizes";
import { MAX_FINISH_BYTES } from "@/common/tasks";
import { execute } from "./execute";
import { TaskFiles } from "./task-files";

/** EX_TEMPFAIL, of sysexits.h. */
const WAITING = 75;
/** The rest is for the lease token and the outcome. */
const MAX_RESULT_BYTES = MAX_FINISH_BYTES - 1024;

interface Setup {
  hub: HubClient;
  program: string;
  args: string[];
  /** Where each task gets a working folder. Without it, tasks run in the worker's own. */
  tasksFolder: string | undefined;
  ceiling: Lane | undefined;
  ownLogin: boolean;
  log(line: string): void;
  /** The fault is this machine's and not a task's, so the worker must claim no more. */
  onCannotStart(error: CannotStart): void;
}

/** So that `node agent.js` finds its script from a task's folder. A bare word, as in `npm test`, is left alone. */
function anchor(argument: string): string {
  try {
    return /[./]/.test(argument) && statSync(argument).isFile() ? resolve(argument) : argument;
  } catch {
    return argument;
  }
}

function endingOf(exitCode: number, files: TaskFiles): Ending {
  const result = files.readResult();
  if (exitCode === 0 || exitCode === WAITING)
    return new Ending(exitCode === 0 ? "completed" : "waiting", result, exitCode);
  return new Ending("failed", result ?? { error: `The command exited with status ${exitCode}.` }, exitCode);
}

/** A handler that runs a command for each task. Throws if there is no such program. */
export function commandHandler(setup: Setup): Handler {
  const { hub, program, tasksFolder, ceiling, ownLogin, log } = setup;
  const file = findProgram(program);
  const args = tasksFolder ? setup.args.map(anchor) : setup.args;
  let hasStarted = false;

  async function run(task: Task, context: TaskContext, files: TaskFiles): Promise<number> {
    const { url, leaseToken, signal } = context;
    // Asked for each task, since a worker outlives changes to the registry.
    const terms = await untilItLands(() => hub.request<CommandTerms>("command-terms"), signal);
    signal.throwIfAborted();
    const gateway = ownLogin
      ? undefined
      : { key: leaseToken, codexHome: makeCodexHome(files.folder, url, log) };
    const cwd = tasksFolder ? join(tasksFolder, task.id) : process.cwd();
    mkdirSync(cwd, { recursive: true });
    const env = {
      ...commandEnvironment(process.env, { ...terms, url, ceiling, gateway }),
      ...files.variables,
      ...(tasksFolder && { PWD: cwd }),
      LANEKEEPER_TASK_ID: task.id,
      LANEKEEPER_TASK_TITLE: task.title,
      LANEKEEPER_WORKER_DIR: process.cwd(),
    };
    context.onNudge((nudge) => files.addNudge(nudge));
    const exitCode = await execute({ file, args, cwd, env, input: `${JSON.stringify(task)}\n` }, context);
    if (tasksFolder && statSync(cwd, { throwIfNoEntry: false }) && readdirSync(cwd).length === 0)
      rmdirSync(cwd);
    // Once the command has worked, these statuses are one task's fault, and must not stop the worker.
    if (!hasStarted && (exitCode === NOT_FOUND || exitCode === NOT_EXECUTABLE))
      throw new Error(
        `it exited with status ${exitCode}, which says that a program is missing or not executable`,
      );
    hasStarted = true;
    return exitCode;
  }

  return async (task, context) => {
    let files: TaskFiles | undefined;
    let exitCode: number;
    try {
      files = new TaskFiles(task);
      exitCode = await run(task, context, files);
    } catch (error) {
      files?.remove();
      if (!context.signal.aborted) setup.onCannotStart(new CannotStart(program, messageOf(error)));
      return endAs("given_back");
    }
    if (files.resultBytes > MAX_RESULT_BYTES) {
      const error = `The result is over ${describeSize(MAX_RESULT_BYTES)}. It is kept on the worker's machine, in ${files.variables.LANEKEEPER_RESULT_FILE}.`;
      log(error);
      return new Ending("failed", { error }, exitCode);
    }
    try {
      return endingOf(exitCode, files);
    } finally {
      files.remove();
    }
  };
}
