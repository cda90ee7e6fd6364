import { z } from "zod";
import { AGENT_STATES } from "@/common/tasks";
import { procedure, router } from "@/server/api/trpc/procedure";
import { holdsOn } from "@/server/holds/active-holds";
import { countAgents } from "@/server/hub/queries/agent-state";
import { agentDetailOut, getAgent } from "@/server/hub/queries/get-agent";
import {
  agentFilter,
  agentIdInput,
  agentOut,
  listAgents,
  listAgentsInput,
  listBusiestAgents,
  matchAgents,
} from "@/server/hub/queries/list-agents";
import { holdOut } from "./holds";

export const agentsRouter = router({
  list: procedure("read")
    .input(listAgentsInput)
    .output(z.object({ items: z.array(agentOut), nextCursor: agentIdInput.nullable() }))
    .query(({ ctx: { core }, input }) => listAgents(core.db.prisma, input, core.clock.now())),

  busiest: procedure("read")
    .input(listAgentsInput.pick({ limit: true }))
    .output(z.array(agentOut))
    .query(({ ctx: { core }, input }) => listBusiestAgents(core.db.prisma, input.limit, core.clock.now())),

  counts: procedure("read")
    .input(agentFilter)
    .output(z.partialRecord(z.enum(AGENT_STATES), z.number()))
    .query(({ ctx: { core }, input }) => countAgents(core.db.prisma, core.clock.now(), matchAgents(input))),

  get: procedure("read")
    .input(agentIdInput)
    .output(agentDetailOut.extend({ holds: z.array(holdOut) }))
    .query(async ({ ctx: { core, policy }, input }) => ({
      ...(await getAgent(core.db.prisma, input, core.clock.now())),
      holds: holdsOn(policy.current.holds, { project: input.project, agent: input.name }, core.clock.now()),
    })),
});
