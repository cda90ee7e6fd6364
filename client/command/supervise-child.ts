import type { ChildProcess } from "node:child_process";
import { isatty } from "node:tty";
import { exitStatus } from "./exit-status";

const SIGNALS = ["SIGHUP", "SIGINT", "SIGQUIT", "SIGTERM", "SIGUSR2"] as const;
/** A terminal sends these to the command as well, and a second Ctrl-C tells many programs to skip their clean-up. */
const FROM_KEYBOARD = new Set(["SIGINT", "SIGQUIT"]);

/** Starts a child, and passes this process's signals on to it until it exits. */
export function superviseChild<Child extends ChildProcess>(start: () => Child) {
  const hasTerminal = [0, 1, 2].some(isatty);
  const passOn = (signal: NodeJS.Signals) => (hasTerminal && FROM_KEYBOARD.has(signal)) || child.kill(signal);
  // Listening comes first, so that no signal ends this process while the command lives on.
  for (const signal of SIGNALS) process.on(signal, passOn);
  const child = start();
  const status = exitStatus(child).finally(() => {
    for (const signal of SIGNALS) process.off(signal, passOn);
  });
  return { child, status };
}
