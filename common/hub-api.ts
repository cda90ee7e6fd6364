// The hub's HTTP API, for the server and the SDK alike. Requests are strict: no field exists in which reasoning could travel.
import { z } from "zod";
import { HOLD_MODES, HOLD_SCOPES } from "./holds";
import { executorNameSchema, laneOut, laneSchema, lineSchema } from "./schemas";
import { TASK_STATES } from "./tasks";

const MAX_RESULT_DEPTH = 64;

const time = z.iso.datetime();
const leaseToken = z.string().min(1).max(200).describe("The secret that `claim` returned.");

function nestsWithin(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) return true;
  return depth > 0 && Object.values(value).every((item) => nestsWithin(item, depth - 1));
}

const hold = z.object({
  id: z.string(),
  scope: z.enum(HOLD_SCOPES),
  mode: z
    .enum(HOLD_MODES)
    .describe("`stop`: stop now. `drain`: finish the running task, and claim no other."),
  reason: z.string(),
  placedBy: z.string(),
  placedAt: time,
  expiresAt: time.nullable(),
});

const nudge = z.object({
  id: z.string().describe("A nudge is repeated until the execution shows activity. Act on each id once."),
  taskId: z.string(),
  at: time,
  message: z.string(),
});

export const heartbeatRequest = z.strictObject({
  leaseToken: leaseToken.optional(),
  active: z.boolean().optional().describe("The executor has produced output since the last heartbeat."),
  recovering: z.boolean().optional().describe("The agent is backing off after an error."),
});

/** The reply to a heartbeat and to a progress event. */
export const standingReply = z.object({ held: z.boolean(), holds: z.array(hold), nudges: z.array(nudge) });

export const PHASES = ["execution_started", "execution_finished"] as const;

export const progressRequest = z.strictObject({
  leaseToken: leaseToken.optional(),
  phase: z.enum(PHASES),
  exitCode: z.int32().optional(),
  durationMs: z.int32().min(0).optional(),
});

export const claimRequest = z.strictObject({
  id: lineSchema("A claim's id", 200)
    .optional()
    .describe(
      "New for each claim, and the same again after one that got no reply: a task which that one took is then given back first.",
    ),
  maxCostLane: laneSchema.optional().describe("A ceiling for every call made with the lease token."),
  executor: executorNameSchema
    .optional()
    .describe("Also take this executor's tasks. A key's own executor binds."),
  ownLogin: z
    .boolean()
    .optional()
    .describe("The executor bypasses the gateway, so it may run only under ceiling paid."),
});

export const claimedTask = z.object({
  id: z.string(),
  project: z.string(),
  title: z.string(),
  input: z.string().nullable(),
  executor: z.string().nullable(),
  attempts: z.int().describe("Attempts used up before this execution."),
  lastResult: z
    .unknown()
    .describe("The result of the previous execution, such as the one that ended as waiting; else null."),
});

export const claimReply = z.discriminatedUnion("outcome", [
  z.object({ outcome: z.literal("claimed"), task: claimedTask, leaseToken }),
  z.object({
    outcome: z.literal("empty"),
    reason: z.string().optional().describe("Set when this agent could claim nothing even from a full queue."),
  }),
  z.object({ outcome: z.literal("held"), holds: z.array(hold) }),
]);

export const finishRequest = z.strictObject({
  leaseToken,
  outcome: z.enum(["completed", "failed", "waiting", "given_back"]),
  result: z
    .unknown()
    .refine(
      (result) => nestsWithin(result, MAX_RESULT_DEPTH),
      `A result can nest at most ${MAX_RESULT_DEPTH} deep.`,
    )
    .optional()
    .describe("Any JSON."),
});

export const finishReply = z.object({ taskId: z.string(), state: z.enum(TASK_STATES), attempts: z.int() });

export const policyReply = z.object({
  revision: z.int(),
  project: z.string(),
  ceiling: laneOut,
  ceilingSetBy: z.string(),
  held: z.boolean(),
  holds: z.array(hold),
  models: z.array(
    z.object({
      id: z.string(),
      provider: z.string(),
      lane: laneOut.describe("The effective lane. A model that is not listed is paid."),
      status: z.string(),
      preferredExecutor: z.string().nullable(),
    }),
  ),
  chains: z.array(
    z.object({
      name: z.string(),
      models: z
        .array(z.string())
        .describe("What this agent may try, in order: pins first, within the ceiling."),
      withheld: z.array(z.string()).describe("What the ceiling leaves out."),
    }),
  ),
});

const modelId = lineSchema("A model's id", 300);

export const crossingsRequest = z.strictObject({
  id: lineSchema("A report's id", 200).describe(
    "A report that is sent again under the same id is kept once.",
  ),
  lane_crossings: z
    .array(
      z.strictObject({ from_model: modelId, from_lane: laneSchema, to_model: modelId, to_lane: laneSchema }),
    )
    .max(100),
});

export const crossingsReply = z.object({
  recorded: z.int().describe("0 for a report that was already kept."),
});

export const callReply = z.object({
  id: z.string(),
  outcome: z.string(),
  attempts: z.array(
    z.object({
      model: z.string(),
      lane: laneOut,
      cause: z.string().nullable(),
      status: z.int().nullable(),
      durationMs: z.int().nullable(),
      inputTokens: z.int().nullable(),
      outputTokens: z.int().nullable(),
      costUsd: z.string().nullable(),
    }),
  ),
  crossings: z.array(
    z.object({
      outcome: z.enum(["crossed", "blocked"]),
      fromModel: z.string().nullable(),
      fromLane: laneOut.nullable(),
      toModel: z.string(),
      toLane: laneOut,
      cause: z.string(),
    }),
  ),
});

/** Every error. A lost lease is 409 with the code `lease_lost`. */
export const errorReply = z.object({ error: z.object({ code: z.string(), message: z.string() }) });
