import type { FastifyInstance, FastifyRequest, HookHandlerDoneFunction } from "fastify";
import { Problem } from "@/common/errors";
import { type Caller, identifyCaller } from "@/server/access/caller";
import { BodyRoom } from "@/server/gateway/body-room";
import { MAX_BODY_BYTES } from "@/server/gateway/limits";
import { listModels } from "@/server/gateway/list-models";
import { readRequest } from "@/server/gateway/read-request";
import { Responder } from "@/server/gateway/responder";
import { toProblem } from "@/server/gateway/to-problem";
import { WIRES } from "@/server/gateway/wires/all";
import { chatWire } from "@/server/gateway/wires/chat/wire";
import { messagesWire } from "@/server/gateway/wires/messages/wire";
import type { Wire } from "@/server/gateway/wires/wire";
import { guardBodies } from "./guard-bodies";
import type { Services } from "./services";

type CallerRequest = FastifyRequest & { agentCaller: Caller };

/** The wire whose shape an error takes. Away from the wires' own paths, Anthropic's clients are known by a header. */
function wireOf({ url, headers }: FastifyRequest): Wire {
  const wire = WIRES.find(({ route }) => url.startsWith(route));
  return wire ?? (headers["anthropic-version"] ? messagesWire : chatWire);
}

export function gatewayRoutes(
  app: FastifyInstance,
  { core, keys, policy, gateway, presence }: Services,
): void {
  app.decorateRequest("agentCaller");
  app.removeAllContentTypeParsers();
  // Fastify looks for the parser anew at every request, unless it has one of that very type.
  for (const type of ["application/json", "*"])
    app.addContentTypeParser(type, { parseAs: "buffer", bodyLimit: MAX_BODY_BYTES }, (_request, body, done) =>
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

  const room = new BodyRoom();
  app.addHook(
    "preParsing",
    guardBodies(room, (request) => (request as CallerRequest).agentCaller),
  );

  app.setErrorHandler((error, request, reply) => {
    reply.hijack();
    const problem = toProblem(error, core.log, request);
    new Responder(reply.raw, wireOf(request)).sendProblem(problem);
  });

  for (const wire of WIRES)
    app.post(wire.route, { bodyLimit: MAX_BODY_BYTES }, (request, reply) => {
      const caller = (request as CallerRequest).agentCaller;
      const parsed = readRequest(wire, request, request.body as Buffer | undefined);
      request.body = undefined;
      room.claimValues(caller, reply.raw, parsed.body);
      presence.sawCall(caller);
      reply.hijack();
      void gateway.serve(wire, caller, parsed, reply.raw);
    });

  app.post(`${messagesWire.route}/count_tokens`, { bodyLimit: MAX_BODY_BYTES }, (request, reply) => {
    const caller = (request as CallerRequest).agentCaller;
    const parsed = readRequest(messagesWire, request, request.body as Buffer | undefined);
    room.claimValues(caller, reply.raw, parsed.body);
    return gateway.countTokens(messagesWire, caller, parsed, reply.raw);
  });

  const modelsFor = (request: FastifyRequest) =>
    listModels(policy.current, (request as CallerRequest).agentCaller, request.headers);
  app.get("/v1/models", (request) => {
    const data = modelsFor(request);
    const [first_id, last_id] = [data[0]?.id ?? null, data.at(-1)?.id ?? null];
    return { object: "list", data, has_more: false, first_id, last_id };
  });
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
