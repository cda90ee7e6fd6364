import { z } from "zod";
import { flag, oneOf, setOf } from "@/common/registry/values";
import { executorNameSchema, lineSchema } from "@/common/schemas";
import { EXECUTION_CLASSES, LEVELS } from "./hint";

export const MAX_TOOLS = 10_000;

/** What a tool and a model alike can be given. */
export const hintFields = z.strictObject({
  preferredExecutor: executorNameSchema.nullable(),
  executionClass: oneOf("The execution class", EXECUTION_CLASSES).nullable(),
  risk: oneOf("The risk", LEVELS).nullable(),
  costHint: oneOf("The cost hint", LEVELS).nullable(),
  concurrencySafe: flag("Concurrency safe").nullable(),
});

export const executorFields = z.strictObject({
  classes: setOf(
    "An executor's classes",
    oneOf("A class", EXECUTION_CLASSES),
    EXECUTION_CLASSES.length,
  ).transform((classes) => EXECUTION_CLASSES.filter((each) => classes.includes(each))),
  description: lineSchema("An executor's description", 200).nullable(),
});

export type HintFields = z.output<typeof hintFields>;
export type ExecutorFields = z.output<typeof executorFields>;
