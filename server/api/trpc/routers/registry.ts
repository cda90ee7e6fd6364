import { z } from "zod";
import { discoveryOut, suggestionOut } from "@/common/registry/discovery";
import { providerNameSchema } from "@/common/registry/fields";
import { answersSchema, reviewOut } from "@/common/registry/litellm";
import { EXPORT_FORMATS, patchSchema } from "@/common/registry/patch";
import { type Context, procedure, router } from "@/server/api/trpc/procedure";
import { applyPatch } from "@/server/registry/apply-patch";
import { discover } from "@/server/registry/discovery/discover";
import { exportRegistry } from "@/server/registry/file/export-registry";
import { type Proposal, planPatch, today } from "@/server/registry/plan";
import { readEdit } from "@/server/registry/read-edit";
import { type ImportInput, readImport } from "@/server/registry/read-import";
import { fromRows } from "@/server/registry/rows";
import { listSuggestions } from "@/server/registry/suggestions/list-suggestions";
import { previewGains } from "@/server/routing/preview-gains";
import { listingOut, listRegistry, planOut, previewOut, registryOut } from "./registry-views";

const fileIn = answersSchema.extend({ text: z.string(), reconfirm: z.boolean().optional() });
const digest = z.string().optional();
const review = reviewOut.optional();

function readFile({ core, policy }: Context, input: ImportInput) {
  return readImport(input, fromRows(policy.rows), today(core));
}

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
    .input(
      z
        .object({ format: z.enum(EXPORT_FORMATS).default("lanekeeper"), json: z.boolean().default(false) })
        .prefault({}),
    )
    .output(z.object({ text: z.string() }))
    .query(({ ctx, input }) => ({
      text: exportRegistry(fromRows(ctx.policy.rows), input.format, input.json),
    })),

  previewImport: procedure("policy:manage")
    .input(fileIn)
    .output(previewOut.extend({ review }))
    .mutation(async ({ ctx, input }) => {
      const proposal = readFile(ctx, input);
      return { ...(await preview(ctx, proposal)), review: proposal.review };
    }),

  applyImport: procedure("policy:manage")
    .input(fileIn.extend({ digest }))
    .output(planOut.extend({ review }))
    .mutation(async ({ ctx, input }) => {
      const proposal = readFile(ctx, input);
      const plan = await applyPatch(ctx.core, ctx.actor, "registry.import", proposal, input.digest);
      return { ...plan, review: proposal.review };
    }),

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
