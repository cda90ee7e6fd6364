// The routes behind `lanekeeper run` and `lanekeeper worker`. They are not part of the hub's published API.
import type { FastifyInstance, FastifyRequest } from "fastify";
import type { z } from "zod";
import { Problem } from "@/common/errors";
import { endRunRequest, startRunRequest } from "@/common/run-api";
import { SYSTEM } from "@/server/access/actor";
import { bearerToken, hashToken } from "@/server/access/tokens";
import { describeIssues } from "@/server/api/describe-issues";
import type { Services } from "@/server/api/services";
import type { Row } from "@/server/db/types";
import { finishRun } from "@/server/hub/runs/finish-run";
import { agentAuthor } from "@/server/hub/task-audit";
import { ceilingsOf } from "@/server/routing/ceiling";
import { admitRun, commandTermsOf } from "./admit-run";
import { identifyAgent } from "./hub-caller";

const BODY_LIMIT_BYTES = 2048;

function bodyOf<Body>(schema: z.ZodType<Body>, { body }: FastifyRequest): Body {
  const { success, data, error } = schema.safeParse(body);
  if (!success) throw new Problem("invalid", describeIssues(error));
  return data;
}

function bearerHash({ headers }: FastifyRequest): string {
  return hashToken(bearerToken(headers.authorization) || String(headers["x-api-key"]));
}

export function runRoutes(app: FastifyInstance, services: Services): void {
  const { core, ledger, policy } = services;
  const options = { schema: { hide: true }, bodyLimit: BODY_LIMIT_BYTES };

  async function controlledRun(request: FastifyRequest): Promise<Row.Run> {
    const run = await core.db.prisma.run.findUnique({ where: { controlHash: bearerHash(request) } });
    if (!run) throw new Problem("unauthorized", "Send the control token of a run.");
    return run;
  }

  app.get("/command-terms", options, async ({ headers }) => {
    await identifyAgent(services, headers);
    return commandTermsOf(policy.current);
  });

  app.post("/runs", options, async (request) => {
    const caller = await identifyAgent(services, request.headers);
    const { grant, project, agent } = caller;
    if (grant.lease || grant.runId)
      throw new Problem("forbidden", "Only a project or agent key can start a run.");
    services.quotas.runs.charge(caller);
    const asked = bodyOf(startRunRequest, request);
    if (asked.project && asked.project !== project)
      throw new Problem("conflict", `This key is for the project "${project}", not "${asked.project}".`);
    const creator = { actor: { ...SYSTEM, ...agentAuthor(caller) }, ceilings: ceilingsOf(grant), agent };
    const identity = {
      project,
      agent: grant.agent,
      creatorHash: bearerHash(request),
      creatorKeyId: grant.keyId,
    };
    return admitRun(services, creator, { ...asked, ...identity });
  });

  app.post("/runs/renew", options, async (request) => {
    const { id, ending } = await controlledRun(request);
    const renewedAt = await core.db.now(core.db.prisma, core.clock);
    await core.db.prisma.run.updateMany({ where: { id, ending: null }, data: { renewedAt } });
    return { ending };
  });

  app.post("/runs/finish", options, async (request) =>
    finishRun(core, ledger, await controlledRun(request), bodyOf(endRunRequest, request).exitCode),
  );
}
