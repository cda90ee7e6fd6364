import { z } from "zod";
import { CAUSES, type Cause } from "@/common/causes";
import { agentNameSchema, laneSchema, projectNameSchema } from "@/common/schemas";
import { periodInput } from "./period";

/** Besides the period, each field is a column of `Crossing`, and all but `agent` of its rollup too. */
export const crossingFilter = periodInput.extend({
  project: projectNameSchema.optional(),
  agent: agentNameSchema.optional(),
  outcome: z.enum(["crossed", "blocked"]).optional(),
  fromLane: laneSchema.optional(),
  toLane: laneSchema.optional(),
  cause: z.enum(Object.keys(CAUSES) as Cause[]).optional(),
});
export type CrossingFilter = z.infer<typeof crossingFilter>;
