import { fromNodeHeaders } from "better-auth/node";
import type { FastifyInstance } from "fastify";
import { identifyAgent } from "@/server/api/hub/hub-caller";
import { MAX_HUB_VALUES } from "@/server/api/hub/route";
import type { Services } from "@/server/api/services";
import { ownCeilings } from "@/server/gateway/read-request";
import { refuseCrowded } from "@/server/gateway/split-members";
import type { Session } from "./session";

const BODY_LIMIT_BYTES = 256 * 1024;
const SESSION = "mcpSession";

/** One endpoint for the old protocol and the new. It keeps nothing between requests, so any replica can answer. */
export function mcpRoutes(app: FastifyInstance, services: Services): void {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser("*", { parseAs: "buffer" }, async (_: unknown, body: Buffer) => {
    refuseCrowded(body, MAX_HUB_VALUES);
    return body.toString();
  });
  app.decorateRequest(SESSION, null);
  app.addHook("onRequest", async (request) => {
    const caller = await identifyAgent(services, request.headers);
    request.setDecorator<Session>(SESSION, {
      services,
      caller,
      ceilings: ownCeilings(caller, request.headers),
    });
  });

  app.route<{ Body?: string }>({
    method: ["GET", "POST", "DELETE"],
    url: "/mcp",
    bodyLimit: BODY_LIMIT_BYTES,
    exposeHeadRoute: false,
    async handler(request) {
      // The SDK is loaded on first use, which spares every start its time and memory.
      const { answerMcp } = await import("./mcp-server");
      const { method, body, headers } = request;
      const asked = new Request("http://localhost/mcp", { method, body, headers: fromNodeHeaders(headers) });
      return answerMcp(request.getDecorator<Session>(SESSION), asked);
    },
  });
}
