import { spawn } from "node:child_process";
import type { Answer, HookEvent } from "@/client/hooks/event";
import { messageOf } from "@/client/hub-error";

/** The program that `lanekeeper hook` is, and its arguments. */
export type HookCommand = [string, ...string[]];

/** Longer than all the requests that end a turn can take. */
const TIMEOUT_MS = 45_000;

/** Settles on the answer's line, so that no turn depends on the harness's runtime to report the child's end. */
function runHook([program, ...args]: HookCommand, event: HookEvent): Promise<string> {
  const hook = spawn(program, args, { stdio: ["pipe", "pipe", "ignore"] });
  let timer: NodeJS.Timeout;
  return new Promise<string>((resolve, reject) => {
    let output = "";
    timer = setTimeout(() => {
      hook.kill();
      reject(new Error("It did not answer."));
    }, TIMEOUT_MS);
    hook.stdout.setEncoding("utf8").on("data", (text) => {
      output += text;
      if (output.endsWith("\n")) resolve(output);
    });
    hook.on("error", reject).on("close", (status) => reject(new Error(`It exited with status ${status}.`)));
    hook.stdin.on("error", () => {}).end(JSON.stringify(event));
  }).finally(() => clearTimeout(timer));
}

/** A hook that cannot run allows, and says so, as it does in the harnesses that run it themselves. */
export async function askHook(command: HookCommand, event: HookEvent): Promise<Answer> {
  try {
    return JSON.parse(await runHook(command, event));
  } catch (error) {
    // It may have claimed a task, which nobody would work on.
    if (event.kind === "turn_end") await askHook(command, { ...event, kind: "interrupted" });
    return { notice: `Lanekeeper's hook failed. ${messageOf(error)}` };
  }
}
