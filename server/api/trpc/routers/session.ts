import { z } from "zod";
import { ROLES } from "@/common/permissions";
import { publicProcedure, router } from "@/server/api/trpc/procedure";

const viewerOut = z.object({
  id: z.string(),
  name: z.string(),
  email: z.string().nullable(),
  role: z.enum(ROLES),
});

export const sessionRouter = router({
  current: publicProcedure
    .output(z.object({ viewer: viewerOut.nullable(), needsOwner: z.boolean(), demo: z.boolean() }))
    .query(async ({ ctx: { actor, core } }) => ({
      viewer: actor ?? null,
      needsOwner: (await core.db.prisma.user.count()) === 0,
      demo: core.config.demo,
    })),
});
