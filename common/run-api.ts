// What `lanekeeper run` and the server say to each other.
import { z } from "zod";
import { laneOut, laneSchema, lineSchema, projectNameSchema, usdSchema } from "./schemas";

export const startRunRequest = z.strictObject({
  project: projectNameSchema.optional(),
  ceiling: laneSchema.optional(),
  budgetUsd: usdSchema("A run's budget").optional(),
  program: lineSchema("A program's name", 255),
});

const commandTerms = z.object({
  /** The variables that providers read their credentials from. A command must not inherit them. */
  credentialVariables: z.array(z.string()),
});
export type CommandTerms = z.output<typeof commandTerms>;

export const startedRun = commandTerms.extend({
  id: z.string(),
  key: z.string(),
  controlToken: z.string(),
  ceiling: laneOut,
  ceilingSetBy: z.string(),
});
export type StartedRun = z.output<typeof startedRun>;

export const endRunRequest = z.strictObject({ exitCode: z.int32().optional() });

export const receipt = z.object({
  id: z.string(),
  project: z.string(),
  agent: z.string().nullable(),
  program: z.string(),
  createdBy: z.string(),
  ceiling: laneOut,
  budgetUsd: z.string().nullable(),
  startedAt: z.string(),
  endedAt: z.string().nullable(),
  ending: z.enum(["finished", "expired", "revoked"]).nullable(),
  exitCode: z.int().nullable(),
  /** False when no call went through the gateway. */
  verified: z.boolean(),
  /** What the receipt vouches for, in words. */
  coverage: z.string(),
  /** Answered calls. */
  calls: z.record(laneOut, z.int()),
  /** Calls that failed, were refused or were cut. */
  unanswered: z.int(),
  /** Calls whose end is not in the ledger yet. */
  unsettled: z.int(),
  spentUsd: z.string(),
  /** Attempts whose cost is unknown, and not in `spentUsd`. */
  unpriced: z.int(),
  crossed: z.int(),
  blocked: z.int(),
  models: z.array(
    z.object({
      model: z.string(),
      lane: laneOut,
      calls: z.int(),
      attempts: z.int(),
      inputTokens: z.number(),
      outputTokens: z.number(),
      spentUsd: z.string(),
      unpriced: z.int(),
    }),
  ),
});
export type Receipt = z.output<typeof receipt>;
