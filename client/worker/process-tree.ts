import { spawn } from "node:child_process";
import { pause } from "@/client/patience";
import { findTree } from "./find-tree";

const GRACE_S = 5;
const POLL_MS = 100;

/** A negative id is a process group. False when nothing received the signal. */
function send(id: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(id, signal);
  } catch {
    return false;
  }
}

/** Takes charge of a command that leads its own session. Returns a function that stops all that it has started. */
export function guardTree(leader: number, mark: string): () => Promise<void> {
  // Its input ends when the worker dies, however it dies, and then it stops the command in the worker's place.
  const script = `read -r _; kill -s TERM -- "-$0" && sleep ${GRACE_S} && kill -s KILL -- "-$0"`;
  const deputy = spawn("/bin/sh", ["-c", script, String(leader)], {
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  }).on("error", () => {});

  const living = () =>
    process.platform === "linux" ? findTree(leader, mark) : [-leader].filter((group) => send(group, 0));

  return async () => {
    const killAtMs = performance.now() + GRACE_S * 1000;
    // Signalled once: a second SIGTERM tells many programs to skip their clean-up.
    let left = living().filter((id) => send(id, "SIGTERM"));
    while (left.length > 0 && performance.now() < killAtMs) {
      await pause(POLL_MS);
      left = living();
    }
    // More than once, for what was forked between the search and the signal.
    for (let round = 0; left.length > 0 && round < 10; round++) {
      for (const id of left) send(id, "SIGKILL");
      await pause(POLL_MS);
      left = living();
    }
    deputy.kill("SIGKILL");
  };
}
