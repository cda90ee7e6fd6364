import type { FastifyError, FastifyRequest } from "fastify";
import type { Logger } from "pino";
import { Problem } from "@/common/errors";
import { describeSize } from "@/common/sizes";
import { outageProblem } from "@/server/db/outage";

/** What an HTTP caller is told about an error. One that is our own fault is logged, and its message stays inside. */
export function toProblem(error: unknown, log: Logger, request?: FastifyRequest): Problem {
  if (error instanceof Problem) return error;
  const { statusCode = 500, message } = error as FastifyError;
  if (statusCode === 413 && request) {
    const limit = describeSize(request.routeOptions.bodyLimit);
    return new Problem("too_large", `The request body is larger than ${limit}, which is the limit.`);
  }
  if (statusCode < 500) return new Problem("invalid", message, statusCode);
  const outage = outageProblem(error, log);
  if (outage) return outage;
  log.error({ err: error }, "a request failed");
  return new Problem("internal", "Something went wrong in the server. Its log has the cause.");
}
