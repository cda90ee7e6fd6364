import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { onTestFinished } from "vitest";
import { startProcess } from "@/tests/support/server-process";

/** Keeps a command running, as systemd would. `onExit` hears of each end that the run did not bring about. */
export function supervise(command, options, { onLine, onExit }) {
  let current;
  let lastWords;
  let isWanted = true;

  async function keepRunning() {
    while (isWanted) {
      const { child, output } = startProcess(command, options);
      current = child;
      lastWords = () => output().slice(-1500);
      // Hooks run last first, so this one comes before the process is waited for.
      onTestFinished(() => stop("SIGKILL"));
      createInterface(child.stdout).on("line", (line) => child.killed || onLine(line));
      const ending = await child;
      if (child.killed) continue;
      onExit(`${ending.signal ?? `status ${ending.exitCode}`}: ${lastWords()}`);
      await sleep(300);
    }
  }

  function stop(signal) {
    isWanted = false;
    current.kill(signal);
    return current;
  }

  void keepRunning();
  return {
    get pid() {
      return current.pid;
    },
    lastWords: () => lastWords(),
    kill: () => current.kill("SIGKILL"),
    stop: () => stop("SIGTERM"),
  };
}
