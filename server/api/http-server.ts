import Fastify, { type FastifyInstance } from "fastify";
import { toProblem } from "@/server/gateway/to-problem";
import { authRoutes } from "./auth-routes";
import { exportRoutes } from "./export-routes";
import { gatewayRoutes } from "./gateway-routes";
import { guard } from "./guard";
import { hubRoutes } from "./hub/routes";
import { mcpRoutes } from "./mcp/routes";
import { operationsRoutes } from "./operations-routes";
import { servePages } from "./pages";
import type { Services } from "./services";
import { trpcRoutes } from "./trpc/routes";

export function createHttpServer(services: Services): FastifyInstance {
  const app = Fastify({
    // A tRPC batch names all its procedures in one path segment.
    routerOptions: { maxParamLength: 8000 },
    // An open subscription would otherwise keep the server from closing.
    forceCloseConnections: true,
    // The time to send a request, not to answer it.
    requestTimeout: 300_000,
    trustProxy: services.core.config.trustedProxies ?? false,
  });
  app.addHook("onRequest", guard(services.core.config));
  app.addHook("onRequest", services.drain.admit);
  app.addHook("onError", async (_request, reply, { statusCode }) => {
    // Closing on a client that is still sending resets its connection, and it never reads the refusal.
    if (statusCode === 413) reply.removeHeader("connection");
  });
  app.setErrorHandler((error, request, reply) => {
    const { status, code, message } = toProblem(error, services.core.log, request);
    return reply.status(status).header("x-lanekeeper-error", code).send({ error: { code, message } });
  });

  operationsRoutes(app, services);
  app.register(async (scope) => gatewayRoutes(scope, services));
  app.register((scope) => authRoutes(scope, services));
  app.register(async (scope) => exportRoutes(scope, services));
  app.register((scope) => hubRoutes(scope, services));
  app.register(async (scope) => mcpRoutes(scope, services));
  app.register((scope) => trpcRoutes(scope, services));
  app.register(servePages);
  return app;
}
