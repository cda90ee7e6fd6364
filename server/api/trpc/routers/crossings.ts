import { z } from "zod";
import { idSchema, pageOut } from "@/common/schemas";
import { procedure, router } from "@/server/api/trpc/procedure";
import { acknowledgeIncidents, acknowledgeInput } from "@/server/ledger/incidents/acknowledge";
import { getIncident, incidentDetailOut, incidentOut } from "@/server/ledger/incidents/get-incident";
import {
  listGravestIncidents,
  listIncidents,
  listIncidentsInput,
} from "@/server/ledger/incidents/list-incidents";
import { chartCrossings, crossingChartOut } from "@/server/ledger/queries/chart-crossings";
import { crossingFilter } from "@/server/ledger/queries/crossing-filter";
import { getCrossing } from "@/server/ledger/queries/get-crossing";
import { crossingOut, listCrossings, listCrossingsInput } from "@/server/ledger/queries/list-crossings";
import { searchedPageOut } from "@/server/ledger/queries/search-newest";
import { chainOfCrossing } from "@/server/routing/chain-of-crossing";

export const crossingsRouter = router({
  list: procedure("read")
    .input(listCrossingsInput)
    .output(searchedPageOut(crossingOut))
    .query(({ ctx: { core }, input }) => listCrossings(core.db.prisma, input, core.clock.now())),

  get: procedure("read")
    .input(z.object({ id: idSchema }))
    .output(crossingOut)
    .query(({ ctx: { core }, input }) => getCrossing(core.db.prisma, input.id)),

  chain: procedure("read")
    .input(z.object({ id: idSchema }))
    .output(z.string().nullable())
    .query(({ ctx: { core, policy }, input }) => chainOfCrossing(core.db.prisma, policy.current, input.id)),

  chart: procedure("read")
    .input(crossingFilter)
    .output(crossingChartOut)
    .query(({ ctx: { core }, input }) => chartCrossings(core.db, input, core.clock.now())),

  incidents: procedure("read")
    .input(listIncidentsInput)
    .output(pageOut(incidentOut).extend({ open: z.number() }))
    .query(({ ctx: { core }, input }) => listIncidents(core.db.prisma, input, core.clock.now())),

  gravest: procedure("read")
    .input(listIncidentsInput.pick({ limit: true }))
    .output(z.object({ items: z.array(incidentOut), open: z.number() }))
    .query(({ ctx, input }) => listGravestIncidents(ctx.core.db.prisma, input.limit)),

  incident: procedure("read")
    .input(z.object({ id: idSchema }))
    .output(incidentDetailOut)
    .query(({ ctx: { core }, input }) => getIncident(core.db.prisma, input.id)),

  acknowledge: procedure("incidents:acknowledge")
    .input(acknowledgeInput)
    .output(z.object({ acknowledged: z.number() }))
    .mutation(({ ctx, input }) => acknowledgeIncidents(ctx.core, ctx.actor, input)),
});
