import type { inferRouterInputs, inferRouterOutputs } from "@trpc/server";
import { router } from "./procedure";
import { holdsRouter } from "./routers/holds";
import { keysRouter } from "./routers/keys";
import { liveRouter } from "./routers/live";
import { projectsRouter } from "./routers/projects";
import { sessionRouter } from "./routers/session";

export const appRouter = router({
  holds: holdsRouter,
  keys: keysRouter,
  live: liveRouter,
  projects: projectsRouter,
  session: sessionRouter,
});

export type AppRouter = typeof appRouter;
export type Inputs = inferRouterInputs<AppRouter>;
export type Outputs = inferRouterOutputs<AppRouter>;
