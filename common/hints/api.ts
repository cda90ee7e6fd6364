import { z } from "zod";
import { executorNameSchema } from "@/common/schemas";
import { EXECUTION_CLASSES, type Hint, LEVELS } from "./hint";
import { ADVICE_OUTCOMES, type HintSheet, MAX_REPORTED, TOOL_ID, type ToolUse } from "./tools";

export const toolIdSchema = z
  .string("A tool's name must be text.")
  .trim()
  .regex(TOOL_ID, "A tool is NAME or NAME@SERVER, each of up to 128 characters, and its name has no spaces.");

export const hintOut = z.object({
  preferredExecutor: z.string().nullable(),
  executionClass: z.enum(EXECUTION_CLASSES).nullable(),
  risk: z.enum(LEVELS).nullable(),
  costHint: z.enum(LEVELS).nullable(),
  concurrencySafe: z.boolean().nullable(),
}) satisfies z.ZodType<Hint>;

export const hintsReply = z.object({
  executor: z.string().nullable().describe("The executor that this key is bound to."),
  tools: z.record(z.string(), hintOut).describe("By NAME, or by NAME@SERVER, which wins on that server."),
  takers: z.record(z.string(), z.string()).describe("The executor that takes each class."),
}) satisfies z.ZodType<HintSheet>;

const count = z.int().min(0).max(100_000);

export const toolUseRequest = z.strictObject({
  tools: z
    .array(z.strictObject({ id: toolIdSchema, calls: count }))
    .max(MAX_REPORTED)
    .default([]),
  advice: z
    .array(
      z.strictObject({ executor: executorNameSchema.nullable(), outcome: z.enum(ADVICE_OUTCOMES), count }),
    )
    .max(MAX_REPORTED)
    .default([]),
}) satisfies z.ZodType<ToolUse>;
