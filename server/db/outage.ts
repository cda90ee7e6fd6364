import type { Logger } from "pino";
import { Problem } from "@/common/errors";

// Prisma and the two drivers each report these in a shape of their own, and `pg` gives some of them no code.
const UNREACHABLE =
  /Can't reach database server|Server has closed the connection|Connection terminated|terminating connection|is not queryable|trying to connect|Query read timeout|the database system is|(connect|read|write) E(CONNRE|TIMEDOUT|HOSTUNREACH|PIPE)/;
const UNWRITABLE = /disk is full|disk I\/O error|No space left on device/;
const LOG_EVERY_MS = 10_000;

const loggedAtMs = new WeakMap<Logger, number>();

/** What a caller is told when an error means that the database is away or full. Such errors come in floods, so few are logged. */
export function outageProblem(error: unknown, log: Logger): Problem | undefined {
  const text = error instanceof Error ? error.message : "";
  const isFull = UNWRITABLE.test(text);
  if (!isFull && !UNREACHABLE.test(text)) return undefined;
  if (performance.now() - (loggedAtMs.get(log) ?? -Infinity) > LOG_EVERY_MS) {
    loggedAtMs.set(log, performance.now());
    log.error({ err: error }, "requests are failing on the database");
  }
  return new Problem(
    "unavailable",
    isFull
      ? "The server's disk is full or failing, so nothing was changed."
      : "The server cannot reach its database, so any change that you asked for is not confirmed. Try again.",
  );
}
