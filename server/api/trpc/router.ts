import type { inferRouterInputs, inferRouterOutputs } from "@trpc/server";
import { router } from "./procedure";
import { liveRouter } from "./routers/live";
import { sessionRouter } from "./routers/session";

export const appRouter = router({
  live: liveRouter,
  session: sessionRouter,
});

export type AppRouter = typeof appRouter;
export type Inputs = inferRouterInputs<AppRouter>;
export type Outputs = inferRouterOutputs<AppRouter>;
