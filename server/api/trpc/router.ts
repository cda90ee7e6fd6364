import type { inferRouterInputs, inferRouterOutputs } from "@trpc/server";
import { router } from "./procedure";
import { agentsRouter } from "./routers/agents";
import { alertsRouter } from "./routers/alerts";
import { auditRouter } from "./routers/audit";
import { budgetsRouter } from "./routers/budgets";
import { callsRouter } from "./routers/calls";
import { crossingsRouter } from "./routers/crossings";
import { hintsRouter } from "./routers/hints";
import { holdsRouter } from "./routers/holds";
import { keysRouter } from "./routers/keys";
import { liveRouter } from "./routers/live";
import { overviewRouter } from "./routers/overview";
import { peopleRouter } from "./routers/people";
import { projectsRouter } from "./routers/projects";
import { registryRouter } from "./routers/registry";
import { routingRouter } from "./routers/routing";
import { runsRouter } from "./routers/runs";
import { sessionRouter } from "./routers/session";
import { spendRouter } from "./routers/spend";
import { tasksRouter } from "./routers/tasks";
import { tokensRouter } from "./routers/tokens";
import { webhooksRouter } from "./routers/webhooks";

export const appRouter = router({
  agents: agentsRouter,
  alerts: alertsRouter,
  audit: auditRouter,
  budgets: budgetsRouter,
  calls: callsRouter,
  crossings: crossingsRouter,
  hints: hintsRouter,
  holds: holdsRouter,
  keys: keysRouter,
  live: liveRouter,
  overview: overviewRouter,
  people: peopleRouter,
  projects: projectsRouter,
  routing: routingRouter,
  registry: registryRouter,
  runs: runsRouter,
  session: sessionRouter,
  spend: spendRouter,
  tasks: tasksRouter,
  tokens: tokensRouter,
  webhooks: webhooksRouter,
});

export type AppRouter = typeof appRouter;
export type Inputs = inferRouterInputs<AppRouter>;
export type Outputs = inferRouterOutputs<AppRouter>;
