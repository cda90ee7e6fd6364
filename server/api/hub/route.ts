import type { FastifyInstance, FastifyRequest } from "fastify";
import type { ZodTypeProvider } from "fastify-type-provider-zod";
import type { z } from "zod";
import { errorReply } from "@/common/hub-api";
import type { HubCaller } from "./hub-caller";

const BODY_LIMIT_BYTES = 2048;
export const MAX_HUB_VALUES = 10_000;

export const CALLER = "hubCaller";

interface HubRoute<Body, Params, Reply> {
  method: "GET" | "POST";
  url: string;
  summary: string;
  body?: z.ZodType<Body>;
  params?: z.ZodType<Params>;
  reply: z.ZodType<Reply>;
  bodyLimitBytes?: number;
  handle(request: {
    caller: HubCaller;
    body: Body;
    params: Params;
  }): Promise<NoInfer<Reply>> | NoInfer<Reply>;
}

/** Adds a route that takes a key, and describes it in the OpenAPI document. */
export function hubRoute<Body, Params, Reply>(
  app: FastifyInstance,
  route: HubRoute<Body, Params, Reply>,
): void {
  const { method, url, summary, body, params, reply, bodyLimitBytes = BODY_LIMIT_BYTES } = route;
  app.withTypeProvider<ZodTypeProvider>().route({
    method,
    url,
    bodyLimit: bodyLimitBytes,
    schema: {
      summary,
      operationId: url.split("/")[1],
      ...(body && { body }),
      ...(params && { params }),
      response: { 200: reply as z.ZodType, default: errorReply },
    },
    handler: async (request: FastifyRequest) =>
      route.handle({
        caller: request.getDecorator<HubCaller>(CALLER),
        body: request.body as Body,
        params: request.params as Params,
      }),
  });
}
