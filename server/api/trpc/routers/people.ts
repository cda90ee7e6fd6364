import { z } from "zod";
import { roleSchema } from "@/common/account";
import { idSchema, lineSchema, timeOut } from "@/common/schemas";
import { invite, withdrawInvite } from "@/server/access/people/invite";
import { removePerson } from "@/server/access/people/remove";
import { setRole } from "@/server/access/people/set-role";
import { procedure, router } from "@/server/api/trpc/procedure";

const personOut = z.object({
  id: z.string(),
  name: z.string(),
  email: z.string(),
  role: roleSchema,
  createdAt: timeOut,
});
const inviteOut = z.object({
  id: z.string(),
  label: z.string().nullable(),
  role: roleSchema.nullable(),
  createdBy: z.string(),
  expiresAt: timeOut,
});

export const peopleRouter = router({
  list: procedure("read")
    .output(z.array(personOut))
    .query(({ ctx }) => ctx.core.db.prisma.user.findMany({ orderBy: { id: "asc" } })),
  setRole: procedure("people:manage")
    .input(z.object({ id: idSchema, role: roleSchema }))
    .output(z.void())
    .mutation(({ ctx, input }) => setRole(ctx.core, ctx.actor, input)),
  remove: procedure("people:manage")
    .input(z.object({ id: idSchema }))
    .output(z.void())
    .mutation(({ ctx, input }) => removePerson(ctx.core, ctx.actor, input.id)),
  invites: procedure("people:manage")
    .output(z.array(inviteOut))
    .query(({ ctx: { core } }) =>
      core.db.prisma.link.findMany({
        where: { purpose: "invite", expiresAt: { gt: new Date(core.clock.now()) } },
        orderBy: { id: "asc" },
      }),
    ),
  invite: procedure("people:manage")
    .input(z.object({ label: lineSchema("An invite's label", 80), role: roleSchema }))
    .output(z.object({ id: z.string(), url: z.string(), expiresAt: timeOut }))
    .mutation(async ({ ctx, input }) => {
      const link = await invite(ctx.core, ctx.actor, input);
      return { ...link, url: ctx.origin + link.path };
    }),
  withdrawInvite: procedure("people:manage")
    .input(z.object({ id: idSchema }))
    .output(z.void())
    .mutation(({ ctx, input }) => withdrawInvite(ctx.core, ctx.actor, input.id)),
});
