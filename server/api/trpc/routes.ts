import { type FastifyTRPCPluginOptions, fastifyTRPCPlugin } from "@trpc/server/adapters/fastify";
import type { FastifyInstance } from "fastify";
import { identify } from "@/server/access/identify";
import type { Services } from "@/server/api/services";
import { type AppRouter, appRouter } from "./router";

/** Room for the largest registry file, as a JSON string. */
const BODY_LIMIT_BYTES = 16 * 2 ** 20;

export async function trpcRoutes(app: FastifyInstance, services: Services): Promise<void> {
  app.addHook("onRoute", (route) => {
    route.bodyLimit = BODY_LIMIT_BYTES;
  });
  await app.register(fastifyTRPCPlugin, {
    prefix: "/api/trpc",
    trpcOptions: {
      router: appRouter,
      createContext: async ({ req }) => ({ ...services, actor: await identify(services.core, req.headers) }),
      onError: ({ error, path }) => {
        if (error.code === "INTERNAL_SERVER_ERROR")
          services.core.log.error({ err: error, path }, "a procedure failed");
      },
    },
  } satisfies FastifyTRPCPluginOptions<AppRouter>);
}
