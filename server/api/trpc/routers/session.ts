import { z } from "zod";
import { emailSchema, passwordSchema } from "@/common/account";
import { MAX_PASSWORD_LENGTH } from "@/common/password-limits";
import { ROLES } from "@/common/permissions";
import { lineSchema } from "@/common/schemas";
import { changePassword } from "@/server/access/people/change-password";
import { join } from "@/server/access/people/join";
import { liveLink, needsOwner } from "@/server/access/people/links";
import { resetPassword } from "@/server/access/people/reset-password";
import { procedure, publicProcedure, router } from "@/server/api/trpc/procedure";

const viewerOut = z.object({
  id: z.string(),
  name: z.string(),
  email: z.string().nullable(),
  role: z.enum(ROLES),
});

const linkIn = z.object({ token: z.string() });

export const sessionRouter = router({
  current: publicProcedure
    .output(z.object({ viewer: viewerOut.nullable(), needsOwner: z.boolean(), demo: z.boolean() }))
    .query(async ({ ctx: { actor, core } }) => ({
      viewer: actor ?? null,
      needsOwner: await needsOwner(core.db.prisma),
      demo: core.config.demo,
    })),
  /** A mutation only so that the link's secret travels in a body, and not in an address. */
  openLink: publicProcedure
    .input(linkIn)
    .output(
      z.object({
        purpose: z.enum(["setup", "invite", "reset"]),
        role: z.enum(ROLES).nullable(),
        createdBy: z.string(),
      }),
    )
    .mutation(({ ctx: { core }, input }) => liveLink(core.db.prisma, core.clock.now(), input.token)),
  join: publicProcedure
    .input(linkIn.extend({ name: lineSchema("A name", 80), email: emailSchema, password: passwordSchema }))
    .output(z.void())
    .mutation(({ ctx, input }) => join(ctx.core, input)),
  resetPassword: publicProcedure
    .input(linkIn.extend({ password: passwordSchema }))
    .output(z.object({ email: z.string() }))
    .mutation(({ ctx, input }) => resetPassword(ctx.core, input)),
  changePassword: procedure("self:manage")
    .input(
      z.object({
        current: z.string().max(MAX_PASSWORD_LENGTH, "The current password is wrong."),
        password: passwordSchema,
      }),
    )
    .output(z.void())
    .mutation(({ ctx, input }) => changePassword(ctx, ctx.actor, input)),
});
