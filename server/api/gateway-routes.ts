import type { FastifyInstance, FastifyRequest, HookHandlerDoneFunction } from "fastify";
import { Problem } from "@/common/errors";
import { type Caller, identifyCaller } from "@/server/access/caller";
import { MAX_BODY_BYTES } from "@/server/gateway/limits";
import { listModels } from "@/server/gateway/list-models";
import { readRequest } from "@/server/gateway/read-request";
import { Responder } from "@/server/gateway/responder";
import { toProblem } from "@/server/gateway/to-problem";
import { WIRES } from "@/server/gateway/wires/all";
import { chatWire } from "@/server/gateway/wires/chat/wire";
import type { Services } from "./services";

type CallerRequest = FastifyRequest & { agentCaller: Caller };

export function gatewayRoutes(
  app: FastifyInstance,
  { core, keys, policy, gateway, presence }: Services,
): void {
  app.decorateRequest("agentCaller");
  app.removeAllContentTypeParsers();
  app.addContentTypeParser("*", { parseAs: "buffer", bodyLimit: MAX_BODY_BYTES }, (_request, body, done) =>
    done(null, body),
  );

  // Before the body is read, so that nobody without a key can make us hold one.
  app.addHook("onRequest", (request, _reply, done: HookHandlerDoneFunction) => {
    const admit = (caller: Caller) => {
      (request as CallerRequest).agentCaller = caller;
      done();
    };
    const found = identifyCaller(keys, request.headers);
    if (found instanceof Promise) found.then(admit, done);
    else admit(found);
  });

  app.setErrorHandler((error, request, reply) => {
    const wire = WIRES.find(({ route }) => route === request.routeOptions.url) ?? chatWire;
    reply.hijack();
    new Responder(reply.raw, wire).sendProblem(toProblem(error, core.log));
  });

  for (const wire of WIRES)
    app.post(wire.route, { bodyLimit: MAX_BODY_BYTES }, (request, reply) => {
      const caller = (request as CallerRequest).agentCaller;
      const parsed = readRequest(wire, request.headers, request.body as Buffer | undefined);
      request.body = undefined;
      presence.sawCall(caller);
      reply.hijack();
      void gateway.serve(wire, caller, parsed, reply.raw);
    });

  const modelsFor = (request: FastifyRequest) =>
    listModels(policy.current, (request as CallerRequest).agentCaller, request.headers);
  app.get("/v1/models", (request) => ({ object: "list", data: modelsFor(request) }));
  app.get<{ Params: { "*": string } }>("/v1/models/*", (request) => {
    const model = modelsFor(request).find(({ id }) => id === request.params["*"]);
    if (!model) throw new Problem("not_found", "No chain or model of this name is open to this key.");
    return model;
  });
  app.all("/v1/*", (request) => {
    throw new Problem(
      "not_found",
      `The gateway has no ${request.method} route at this path. It serves ${WIRES.map(({ route }) => route).join(", ")} and /v1/models.`,
    );
  });
}
