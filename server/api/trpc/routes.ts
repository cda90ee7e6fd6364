import { fastifyRequestHandler } from "@trpc/server/adapters/fastify";
import { TRPC_ERROR_CODES_BY_KEY } from "@trpc/server/rpc";
import type { FastifyInstance, FastifyRequest } from "fastify";
import { Problem } from "@/common/errors";
import { describeSize } from "@/common/sizes";
import { identify } from "@/server/access/identify";
import { ANONYMOUS_BODY_LIMIT_BYTES, guardCookieRoutes } from "@/server/api/guard-browser";
import type { Services } from "@/server/api/services";
import { refuseCrowded } from "@/server/gateway/split-members";
import { toProblem } from "@/server/gateway/to-problem";
import { notSignedIn, throwIfKnown, trpcCode } from "./procedure";
import { appRouter } from "./router";
import { watchAccess } from "./watch-access";

/** Room for the largest registry file, as a JSON string. */
const BODY_LIMIT_BYTES = 16 * 2 ** 20;
const MAX_VALUES = 100_000;
const MAX_BATCH_SIZE = 25;

function mayBeLarge({ headers }: FastifyRequest): boolean {
  return "transfer-encoding" in headers || Number(headers["content-length"]) > ANONYMOUS_BODY_LIMIT_BYTES;
}

export async function trpcRoutes(app: FastifyInstance, services: Services): Promise<void> {
  const { config, log } = services.core;
  guardCookieRoutes(app);
  app.addHook("onRequest", async (request) => {
    if (!mayBeLarge(request) || (await identify(services, request.headers))) return;
    const limit = describeSize(ANONYMOUS_BODY_LIMIT_BYTES);
    throw new Problem("unauthorized", `${notSignedIn().message} Anyone else's body is limited to ${limit}.`);
  });
  app.addContentTypeParser("application/json", { parseAs: "buffer" }, async (_: unknown, body: Buffer) => {
    refuseCrowded(body, MAX_VALUES);
    return body.toString();
  });
  // A tRPC client shows a message only if it comes in tRPC's own shape.
  app.setErrorHandler((error, request, reply) => {
    const problem = toProblem(error, log, request);
    const { message, status: httpStatus } = problem;
    const code = trpcCode(problem);
    return reply
      .status(httpStatus)
      .send({ error: { message, code: TRPC_ERROR_CODES_BY_KEY[code], data: { code, httpStatus } } });
  });

  app.route<{ Params: { path: string } }>({
    method: ["GET", "POST"],
    url: "/api/trpc/:path",
    bodyLimit: BODY_LIMIT_BYTES,
    exposeHeadRoute: false,
    handler: (req, res) =>
      fastifyRequestHandler({
        router: appRouter,
        req,
        res,
        path: req.params.path,
        maxBatchSize: MAX_BATCH_SIZE,
        createContext: async ({ info }) => {
          const currentActor =
            info.type === "subscription" ? watchAccess(services, res) : () => identify(services, req.headers);
          const origin = config.publicUrl ?? `http://${req.headers.host}`;
          const actor = await currentActor().catch((error: unknown) => {
            throwIfKnown(error, log);
            throw error;
          });
          return { ...services, origin, currentActor, actor };
        },
        onError: ({ error, path }) => {
          if (error.code === "INTERNAL_SERVER_ERROR") log.error({ err: error, path }, "a procedure failed");
        },
      }),
  });
}
