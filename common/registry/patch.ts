import { z } from "zod";
import { toolIdSchema } from "@/common/hints/api";
import { executorFields, hintFields, MAX_TOOLS } from "@/common/hints/fields";
import { executorNameSchema } from "@/common/schemas";
import {
  chainFields,
  chainNameSchema,
  fleetFields,
  modelFields,
  modelIdSchema,
  providerFields,
  providerNameSchema,
} from "./fields";

export const MAX_MODELS = 20_000;
export const MAX_ENTRIES = 2000;
export const MAX_FILE_BYTES = 8 * 2 ** 20;

export const EXPORT_FORMATS = ["lanekeeper", "model_registry"] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export const SECTIONS = ["providers", "models", "chains", "fleet", "executors", "tools"] as const;
export type Section = (typeof SECTIONS)[number];

/** What any field holds. */
export const valueSchema = z.union([z.string(), z.number(), z.boolean(), z.array(z.string()), z.null()]);
export type Value = z.output<typeof valueSchema>;

function entries<Id extends z.ZodType, Fields extends z.ZodType>(id: Id, set: Fields, max: number) {
  /** The values that the editor saw; null when it saw no such entry. Left out, the edit overwrites. */
  const seen = z.record(z.string(), valueSchema).nullish();
  return z.array(z.strictObject({ id, set, seen })).max(max).default([]);
}

export const apiKeySchema = z
  .string("A credential must be text.")
  .trim()
  .regex(/^[ -~]{1,8000}$/, "A credential is one line of plain ASCII text, of up to 8000 characters.");

/** A change to the registry, from any source. What it leaves out keeps its value. */
export const patchSchema = z.strictObject({
  providers: entries(
    providerNameSchema,
    providerFields.extend({ apiKey: apiKeySchema.nullable() }).partial(),
    MAX_ENTRIES,
  ),
  models: entries(modelIdSchema, modelFields.partial(), MAX_MODELS),
  /** A `set` of null removes the chain, and likewise an executor or a tool. */
  chains: entries(chainNameSchema, chainFields.partial().nullable(), MAX_ENTRIES),
  fleet: entries(z.literal("fleet"), fleetFields.partial(), 1),
  executors: entries(executorNameSchema, executorFields.partial().nullable(), MAX_ENTRIES),
  tools: entries(toolIdSchema, hintFields.partial().nullable(), MAX_TOOLS),
  /** The person vouches that free and local lanes still hold at each address that this patch changes. */
  reconfirm: z.boolean().default(false),
});

export type Patch = z.output<typeof patchSchema>;
export type PatchInput = z.input<typeof patchSchema>;
