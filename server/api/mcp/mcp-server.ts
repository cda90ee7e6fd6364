import {
  type CallToolResult,
  createMcpHandler,
  McpServer,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { OWN_TOOL_SPECS, TASK_PREFIX } from "@/common/hints/own-tools";
import { OWN_TOOLS } from "@/common/hints/tools";
import { standingReply } from "@/common/hub-api";
import manifest from "@/package.json";
import { tellIfHeld } from "@/server/api/hub/hub-caller";
import { toProblem } from "@/server/gateway/to-problem";
import { delegate } from "@/server/hints/delegate";
import { effectiveCeiling } from "@/server/routing/ceiling";
import { explainRoute } from "@/server/routing/explain-route";
import { handoffView, toolResult } from "./results";
import { readHandoff, type Session } from "./session";
import { declaresTasks, tasksExtension, toMcpTask } from "./tasks-extension";

const holdsOut = standingReply.omit({ nudges: true });

/** Lanekeeper's own tools, for one request. */
function createMcpServer(session: Session): McpServer {
  const { services, caller, ceilings } = session;
  const { core, policy, gateway } = services;
  const { project, agent } = caller;
  const server = new McpServer(
    { name: "lanekeeper", version: manifest.version },
    { extensions: [tasksExtension(session)], capabilities: { tools: { listChanged: false } } },
  );
  const holds = () => holdsOut.parse(tellIfHeld(services, caller));

  /** The SDK shows a thrown error's message to the caller, which only a `Problem`'s is meant for. */
  function guarded<Input>(tool: (input: Input, context: ServerContext) => Promise<CallToolResult>) {
    return (input: Input, context: ServerContext) =>
      tool(input, context).catch((error) => Promise.reject(toProblem(error, core.log)));
  }

  server.registerTool(
    OWN_TOOLS.delegate,
    OWN_TOOL_SPECS[OWN_TOOLS.delegate],
    guarded(async ({ maxCostLane, ...briefing }, context) => {
      services.quotas.handoffs.charge(caller);
      const asked = maxCostLane ? [{ lane: maxCostLane, setBy: "this hand-off" }] : [];
      const { lane: ceiling } = effectiveCeiling(policy.current, project, [...ceilings, ...asked]);
      const { executors } = policy.current.hints;
      const { id } = await delegate(core, caller, { briefing, ceiling, executors });
      const task = await readHandoff(session, id);
      if (declaresTasks(context)) return { resultType: "task", content: [], ...toMcpTask(task) };
      return toolResult({ ...handoffView(task), next: `Call ${OWN_TOOLS.checkHandoff} for its result.` });
    }),
  );

  server.registerTool(
    OWN_TOOLS.checkHandoff,
    OWN_TOOL_SPECS[OWN_TOOLS.checkHandoff],
    guarded(async ({ taskId }) =>
      toolResult(handoffView(await readHandoff(session, taskId.replace(TASK_PREFIX, "")))),
    ),
  );

  server.registerTool(
    OWN_TOOLS.explainRoute,
    OWN_TOOL_SPECS[OWN_TOOLS.explainRoute],
    guarded(async ({ model }) => {
      const request = { model, project, agent, ceilings };
      const route = explainRoute(policy.current, request, core.clock.now(), gateway.health.availability);
      return toolResult({ ...route, holds: holds().holds.filter(({ mode }) => mode === "stop") });
    }),
  );

  server.registerTool(
    OWN_TOOLS.listHolds,
    OWN_TOOL_SPECS[OWN_TOOLS.listHolds],
    guarded(async () => toolResult(holds())),
  );
  return server;
}

export function answerMcp(session: Session, request: Request): Promise<Response> {
  return createMcpHandler(() => createMcpServer(session)).fetch(request);
}
