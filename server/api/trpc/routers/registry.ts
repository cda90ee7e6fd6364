import { stringify } from "yaml";
import { z } from "zod";
import { procedure, router } from "@/server/api/trpc/procedure";
import { applyPatch } from "@/server/registry/apply-patch";
import { readRegistryFile } from "@/server/registry/file/read-registry-file";
import { writeRegistryFile } from "@/server/registry/file/write-registry-file";
import { planPatch } from "@/server/registry/plan";
import { fromRows } from "@/server/registry/rows";
import { listRegistry, planOut, registryOut } from "./registry-views";

const fileIn = z.object({ text: z.string(), reconfirm: z.boolean().optional() });
const digest = z.string().optional();

// A preview writes nothing, but it is a mutation so that its input travels in a body.
export const registryRouter = router({
  list: procedure("read")
    .output(registryOut)
    .query(({ ctx }) => listRegistry(ctx.policy)),

  export: procedure("read")
    .input(z.object({ format: z.enum(["yaml", "json"]) }).default({ format: "yaml" }))
    .output(z.object({ text: z.string() }))
    .query(({ ctx, input }) => {
      const file = writeRegistryFile(fromRows(ctx.policy.rows));
      const text =
        input.format === "json" ? `${JSON.stringify(file, null, 2)}\n` : stringify(file, { lineWidth: 0 });
      return { text };
    }),

  previewImport: procedure("policy:manage")
    .input(fileIn)
    .output(planOut)
    .mutation(({ ctx, input }) =>
      planPatch(ctx.core, fromRows(ctx.policy.rows), readRegistryFile(input.text, input.reconfirm)),
    ),

  applyImport: procedure("policy:manage")
    .input(fileIn.extend({ digest }))
    .output(planOut)
    .mutation(({ ctx, input }) =>
      applyPatch(
        ctx.core,
        ctx.actor,
        "registry.import",
        readRegistryFile(input.text, input.reconfirm),
        input.digest,
      ),
    ),
});
