import { destination, type Logger, pino, stdTimeFunctions } from "pino";

/** Lines wait in memory for a slow reader. Past this, they are counted and dropped. */
const MAX_WAITING_BYTES = 64 * 2 ** 20;

/** JSON lines on standard output, written off the event loop. The process does not exit until they are all out. */
export function openLog(): Logger {
  const output = destination({ sync: false, maxLength: MAX_WAITING_BYTES });
  const log = pino(
    { base: undefined, timestamp: stdTimeFunctions.isoTime, formatters: { level: (level) => ({ level }) } },
    output,
  );
  let dropped = 0;
  output.on("drop", () => dropped++);
  output.on("drain", () => {
    const lines = dropped;
    dropped = 0;
    if (lines > 0) log.error({ lines }, "log lines were dropped, because they were not being read");
  });
  // A full disk under the log, or a closed terminal, is no reason to stop serving. The next line tries again.
  let isFailing = false;
  output.on("error", () => (isFailing = true)).on("write", () => (isFailing = false));
  process.stdout.on("error", () => {});
  // pino's own last flush would try for ever.
  process.prependListener("exit", () => isFailing && output.destroy());
  return log;
}
