import type { FastifyInstance } from "fastify";
import { z } from "zod";
import { hintsReply, toolUseRequest } from "@/common/hints/api";
import type { Services } from "@/server/api/services";
import { recordToolUse } from "@/server/hints/record-tool-use";
import { hubRoute } from "./route";

const TOOL_USE_LIMIT_BYTES = 1024 * 1024;

export function hintRoutes(app: FastifyInstance, { core, policy, quotas }: Services): void {
  hubRoute(app, {
    method: "GET",
    url: "/hints",
    summary: "Read every tool's execution policy and preferred executor",
    reply: hintsReply,
    handle: ({ caller }) => {
      const { tools, takers } = policy.current.hints;
      return { executor: caller.grant.executor, tools, takers: Object.fromEntries(takers) };
    },
  });

  hubRoute(app, {
    method: "POST",
    url: "/tool-use",
    summary: "Add to the counts of tool calls, and of advice given, followed and ignored",
    body: toolUseRequest,
    reply: z.object({}),
    bodyLimitBytes: TOOL_USE_LIMIT_BYTES,
    async handle({ caller, body }) {
      quotas.advice.charge(
        caller,
        body.advice.reduce((sum, { count }) => sum + count, 0),
      );
      // Totals are kept for ever, so a made-up executor gets none of its own.
      const hinted = new Set<string | null>(policy.current.hints.executors);
      const advice = body.advice.map((row) => (hinted.has(row.executor) ? row : { ...row, executor: null }));
      await recordToolUse(core, caller.project, { ...body, advice });
      return {};
    },
  });
}
