import { initTRPC, type TRPC_ERROR_CODE_KEY, TRPCError } from "@trpc/server";
import type { Logger } from "pino";
import { ZodError } from "zod";
import { Problem } from "@/common/errors";
import { can, type Permission } from "@/common/permissions";
import { type Actor, authorize } from "@/server/access/actor";
import { describeIssues } from "@/server/api/describe-issues";
import type { Services } from "@/server/api/services";
import { outageProblem } from "@/server/db/outage";

export interface Context extends Services {
  actor: Actor | undefined;
  /** Who it is by now, for a subscription that outlives its `actor`. */
  currentActor(): Promise<Actor | undefined>;
  /** The address to put in links for other people. */
  origin: string;
}

const TRPC_CODES: Record<number, TRPC_ERROR_CODE_KEY> = {
  401: "UNAUTHORIZED",
  403: "FORBIDDEN",
  404: "NOT_FOUND",
  409: "CONFLICT",
  413: "PAYLOAD_TOO_LARGE",
  429: "TOO_MANY_REQUESTS",
  503: "SERVICE_UNAVAILABLE",
};

export function trpcCode({ status }: Problem): TRPC_ERROR_CODE_KEY {
  return TRPC_CODES[status] ?? "BAD_REQUEST";
}

export function notSignedIn(): Problem {
  return new Problem(
    "unauthorized",
    "Sign in, or send a person's API token. A project or agent key cannot administer.",
  );
}

function messageFor(error: TRPCError): string {
  if (error.code === "INTERNAL_SERVER_ERROR")
    return "Something went wrong in the server. Its log has the cause.";
  return error.cause instanceof ZodError ? describeIssues(error.cause) : error.message;
}

const t = initTRPC.context<Context>().create({
  isDev: false,
  errorFormatter: ({ shape, error }) => ({ ...shape, message: messageFor(error) }),
  sse: { ping: { enabled: true, intervalMs: 5000 }, client: { reconnectAfterInactivityMs: 12_000 } },
});

export const router = t.router;

/** Throws an error that has a cause to tell, in tRPC's terms. */
export function throwIfKnown(error: unknown, log: Logger): void {
  const problem = error instanceof Problem ? error : outageProblem(error, log);
  if (problem) throw new TRPCError({ code: trpcCode(problem), message: problem.message });
}

/** Open to anyone who can reach the server. */
export const publicProcedure = t.procedure.use(async ({ ctx, next }) => {
  const result = await next();
  const cause = result.ok ? undefined : result.error.cause;
  // Bad input is quoted in its error, where it must not pass for an outage.
  if (cause && !(cause instanceof ZodError)) throwIfKnown(cause, ctx.core.log);
  return result;
});

/** Ends a subscription with an error, in place of its next event, once its person has lost the permission. */
async function* whilePermitted(events: AsyncIterable<unknown>, ctx: Context, permission: Permission) {
  for await (const event of events) {
    const actor = await ctx.currentActor();
    if (!actor || !can(actor.role, permission))
      throw new TRPCError({ code: "UNAUTHORIZED", message: "Your access has ended." });
    yield event;
  }
}

/** For people whose role has the permission. It is checked before the input is read. */
export function procedure(permission: Permission) {
  return publicProcedure.use(async ({ ctx, type, next }) => {
    const { actor } = ctx;
    if (!actor) throw notSignedIn();
    authorize(actor, permission);
    const result = await next({ ctx: { actor } });
    if (type !== "subscription" || !result.ok) return result;
    return { ...result, data: whilePermitted(result.data as AsyncIterable<unknown>, ctx, permission) };
  });
}
