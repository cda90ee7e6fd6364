import { closeSync } from "node:fs";

/** Under npm one Ctrl-C arrives twice: from the terminal, and passed on by npm. */
const ECHO_MS = 1000;

/**
 * Resolves at the first Ctrl-C or SIGTERM, or when the terminal closes. The second signal calls `hurry`, if given.
 * The next ends the process at once.
 */
export function stopSignal(hurry?: () => void): Promise<void> {
  return new Promise((resolve) => {
    const steps = hurry ? [resolve, hurry] : [resolve];
    let lastAtMs = Number.NEGATIVE_INFINITY;
    const stop = () => {
      if (performance.now() - lastAtMs < ECHO_MS) return;
      lastAtMs = performance.now();
      const step = steps.shift();
      if (step) step();
      else process.exit(1);
    };
    process.on("SIGINT", stop).on("SIGTERM", stop).on("SIGHUP", stop);
    // Node aborts at its exit if it cannot reset the terminal, unless that has been closed on this side too.
    process.once("SIGHUP", () => process.once("exit", () => [0, 1, 2].map((fd) => closeSync(fd))));
  });
}
