import type { z } from "zod";
import { executorFields, hintFields } from "@/common/hints/fields";
import { chainFields, modelFields, providerFields } from "@/common/registry/fields";

const IRREGULAR: Record<string, string> = { lane: "cost_lane", verifiedOn: "verified_at" };

/** Each field by the name that it has in a file, in the order that an export writes them. */
function inFile({ shape }: z.ZodObject): Map<string, { field: string; schema: z.ZodType }> {
  return new Map(
    Object.entries(shape).map(([field, schema]) => [
      IRREGULAR[field] ?? field.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`),
      { field, schema },
    ]),
  );
}

export const SPELLING = {
  providers: inFile(providerFields),
  models: inFile(modelFields),
  chains: inFile(chainFields),
  executors: inFile(executorFields),
  tools: inFile(hintFields),
};
