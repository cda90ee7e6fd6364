import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { exitStatus } from "@/client/command/exit-status";
import type { TaskContext } from "@/client/handler";
import { onAbort } from "@/client/patience";
import { guardTree } from "./process-tree";

const MARK = "LANEKEEPER_EXECUTION";

interface Launch {
  file: string;
  args: string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
  input: string;
}

/** Resolves to the exit status once nothing that the command started is left. Rejects if it cannot be started. */
export async function execute(
  { file, args, cwd, env, input }: Launch,
  context: TaskContext,
): Promise<number> {
  const id = randomUUID();
  // In a session of its own, so that it can be stopped as a whole, and Ctrl-C reaches only the worker.
  const child = spawn(file, args, { cwd, env: { ...env, [MARK]: id }, detached: true });
  if (child.pid === undefined) throw (await once(child, "error"))[0];
  const stopTree = guardTree(child.pid, `${MARK}=${id}`);

  // A command is free not to read its task.
  child.stdin.on("error", () => {}).end(input);
  child.stdout.on("data", context.markActive).pipe(process.stdout, { end: false });
  child.stderr.on("data", context.markActive).pipe(process.stderr, { end: false });

  const exited = exitStatus(child);
  await Promise.race([exited, new Promise<void>((resolve) => onAbort(context.signal, resolve))]);
  await stopTree();
  return exited;
}
