import swagger from "@fastify/swagger";
import type { FastifyInstance, FastifyRequest } from "fastify";
import { jsonSchemaTransform, serializerCompiler } from "fastify-type-provider-zod";
import type { z } from "zod";
import { Problem } from "@/common/errors";
import manifest from "@/package.json";
import { describeIssues } from "@/server/api/describe-issues";
import type { Services } from "@/server/api/services";
import { refuseCrowded } from "@/server/gateway/split-members";
import { hintRoutes } from "./hint-routes";
import { identifyAgent } from "./hub-caller";
import { presenceRoutes } from "./presence-routes";
import { CALLER, MAX_HUB_VALUES } from "./route";
import { runRoutes } from "./run-routes";
import { runtimeRoutes } from "./runtime-routes";
import { taskRoutes } from "./task-routes";

function parseJson(text: string): unknown {
  try {
    return text ? JSON.parse(text) : undefined;
  } catch {
    // The parser's own message quotes the body.
    throw new Problem("invalid", "The request body is not valid JSON.");
  }
}

function keyedRoutes(app: FastifyInstance, services: Services): void {
  // Clients as plain as `curl -d` name no content type, or the wrong one.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser(
    "*",
    { parseAs: "buffer" },
    async ({ routeOptions }: FastifyRequest, body: Buffer) => {
      // A result is any JSON, and no schema looks into it.
      if (!routeOptions.url?.endsWith("/finish")) refuseCrowded(body, MAX_HUB_VALUES);
      return parseJson(body.toString());
    },
  );
  app.setValidatorCompiler<z.ZodType>(({ schema }) => (given) => {
    const { data, error } = schema.safeParse(given ?? {});
    return error ? { error: new Problem("invalid", describeIssues(error)) } : { value: data };
  });
  app.setSerializerCompiler(serializerCompiler);
  app.setErrorHandler((error) => {
    if (error instanceof Problem && error.code === "lease_lost")
      throw new Problem(error.code, error.message, 409);
    throw error;
  });
  app.decorateRequest(CALLER, null);
  app.addHook("onRequest", async (request) => {
    request.setDecorator(CALLER, await identifyAgent(services, request.headers));
  });
  presenceRoutes(app, services);
  taskRoutes(app, services);
  runtimeRoutes(app, services);
  hintRoutes(app, services);
}

export async function hubRoutes(app: FastifyInstance, services: Services): Promise<void> {
  await app.register(swagger, {
    transform: jsonSchemaTransform,
    openapi: {
      openapi: "3.1.0",
      info: { title: "Lanekeeper hub", version: manifest.version },
      components: {
        securitySchemes: {
          key: {
            type: "http",
            scheme: "bearer",
            description:
              "A project or agent key. Agents that share a project key name themselves in x-lanekeeper-agent.",
          },
        },
      },
      security: [{ key: [] }],
    },
  });
  app.get("/hub/v1/openapi.json", { schema: { hide: true } }, () => app.swagger());
  await app.register(async (scope) => keyedRoutes(scope, services), { prefix: "/hub/v1" });
  await app.register(async (scope) => runRoutes(scope, services), { prefix: "/hub/v1" });
}
