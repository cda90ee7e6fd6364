import { z } from "zod";
import { fleetStateOut, readFleetState } from "@/server/api/fleet-state";
import { procedure, router } from "@/server/api/trpc/procedure";
import { chartTraffic, trafficOut } from "@/server/ledger/queries/chart-traffic";
import { periodInput } from "@/server/ledger/queries/period";

export const overviewRouter = router({
  traffic: procedure("read")
    .input(periodInput)
    .output(trafficOut)
    .query(({ ctx: { core }, input }) => chartTraffic(core.db.prisma, input, core.clock.now())),

  fleet: procedure("read")
    .output(fleetStateOut.extend({ publicUrl: z.string().nullable() }))
    .query(async ({ ctx: { core, policy } }) => ({
      ...(await readFleetState(core.db.prisma, policy.current)),
      publicUrl: core.config.publicUrl ?? null,
    })),
});
