import { dump } from "js-yaml";
import { z } from "zod";
import { discoveryOut, suggestionOut } from "@/common/registry/discovery";
import { providerNameSchema } from "@/common/registry/fields";
import { discover } from "@/server/registry/discovery/discover";
import { listSuggestions } from "@/server/registry/suggestions/list-suggestions";
import { patchSchema } from "@/common/registry/patch";
import { type Context, procedure, router } from "@/server/api/trpc/procedure";
import { applyPatch } from "@/server/registry/apply-patch";
import { readRegistryFile } from "@/server/registry/file/read-registry-file";
import { writeRegistryFile } from "@/server/registry/file/write-registry-file";
import { type Proposal, planPatch, today } from "@/server/registry/plan";
import { readEdit } from "@/server/registry/read-edit";
import { fromRows } from "@/server/registry/rows";
import { previewGains } from "@/server/routing/preview-gains";
import { listingOut, listRegistry, planOut, previewOut, registryOut } from "./registry-views";

const fileIn = z.object({ text: z.string(), reconfirm: z.boolean().optional() });
const digest = z.string().optional();

async function preview({ core, policy: { rows } }: Context, proposal: Proposal) {
  const plan = await planPatch(core, core.db.prisma, fromRows(rows), proposal);
  return { ...plan, gains: previewGains(rows, core.config, plan.after) };
}

// A preview writes nothing, but it is a mutation so that its input travels in a body.
export const registryRouter = router({
  list: procedure("read")
    .output(registryOut)
    .query(({ ctx }) => listRegistry(ctx.policy)),

  export: procedure("read")
    .input(z.object({ format: z.enum(["yaml", "json"]) }).default({ format: "yaml" }))
    .output(z.object({ text: z.string() }))
    .query(({ ctx, input: { format } }) => {
      const file = writeRegistryFile(fromRows(ctx.policy.rows));
      const text =
        format === "json"
          ? `${JSON.stringify(file, null, 2)}\n`
          : dump(file, { lineWidth: -1, noRefs: true });
      return { text };
    }),

  previewImport: procedure("policy:manage")
    .input(fileIn)
    .output(previewOut)
    .mutation(({ ctx, input }) => preview(ctx, readRegistryFile(input.text, input.reconfirm))),

  applyImport: procedure("policy:manage")
    .input(fileIn.extend({ digest }))
    .output(planOut)
    .mutation(({ ctx: { core, actor }, input: { text, reconfirm, digest } }) =>
      applyPatch(core, actor, "registry.import", readRegistryFile(text, reconfirm), digest),
    ),

  discover: procedure("policy:manage")
    .input(z.object({ provider: providerNameSchema }))
    .output(discoveryOut)
    .mutation(({ ctx, input }) => discover(ctx.core, ctx.actor, input.provider)),

  listings: procedure("read")
    .output(z.array(listingOut))
    .query(({ ctx }) => ctx.core.db.prisma.listing.findMany({ omit: { models: true } })),

  suggestions: procedure("read")
    .output(z.array(suggestionOut))
    .query(({ ctx }) => listSuggestions(ctx.core, fromRows(ctx.policy.rows))),

  previewEdit: procedure("policy:manage")
    .input(patchSchema)
    .output(previewOut)
    .mutation(({ ctx, input }) => preview(ctx, readEdit(input, today(ctx.core)))),

  edit: procedure("policy:manage")
    .input(patchSchema.extend({ digest }))
    .output(planOut)
    .mutation(({ ctx: { core, actor }, input: { digest, ...patch } }) =>
      applyPatch(core, actor, "registry.edit", readEdit(patch, today(core)), digest),
    ),
});
