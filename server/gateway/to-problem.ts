import type { FastifyError } from "fastify";
import type { Logger } from "pino";
import { Problem } from "@/common/errors";

/** What an HTTP caller is told about an error. One that is our own fault is logged, and its message stays inside. */
export function toProblem(error: unknown, log: Logger): Problem {
  if (error instanceof Problem) return error;
  const { statusCode = 500, message } = error as FastifyError;
  if (statusCode === 413)
    return new Problem("too_large", "The request body is past this route's size limit.");
  if (statusCode < 500) return new Problem("invalid", message, statusCode);
  log.error({ err: error }, "a request failed");
  return new Problem("internal", "Something went wrong in the server. Its log has the cause.");
}
