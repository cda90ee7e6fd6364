import {
  CLIENT_CAPABILITIES_META_KEY,
  MissingRequiredClientCapabilityError,
  ProtocolError,
  ProtocolErrorCode,
  type ServerContext,
  type ServerExtension,
} from "@modelcontextprotocol/server";
import { z } from "zod";
import { TASK_PREFIX, TASKS_EXTENSION } from "@/common/hints/own-tools";
import { HEARTBEAT_MS } from "@/common/hub-timing";
import { idSchema } from "@/common/schemas";
import type { TaskState } from "@/common/tasks";
import { toProblem } from "@/server/gateway/to-problem";
import { actorOf } from "@/server/hints/delegate";
import type { FoundHandoff } from "@/server/hints/find-handoff";
import { cancelTask } from "@/server/hub/move-task";
import { handoffView, toolResult } from "./results";
import { readHandoff, type Session } from "./session";

/** A parked task is the tool's own error, which the extension calls completed. */
const STATUSES: Record<TaskState, string> = {
  queued: "working",
  running: "working",
  waiting: "working",
  completed: "completed",
  parked: "completed",
  cancelled: "cancelled",
};

const params = z.looseObject({ taskId: idSchema });
const declaration = z.object({
  [CLIENT_CAPABILITIES_META_KEY]: z.object({ extensions: z.object({ [TASKS_EXTENSION]: z.object({}) }) }),
});

export function declaresTasks({ mcpReq }: ServerContext): boolean {
  return declaration.safeParse(mcpReq.envelope).success;
}

export function toMcpTask({ id, state, note, createdAt, updatedAt }: FoundHandoff) {
  return {
    taskId: TASK_PREFIX + id,
    status: STATUSES[state],
    statusMessage: note ?? `The task is ${state}.`,
    createdAt: createdAt.toISOString(),
    lastUpdatedAt: updatedAt.toISOString(),
    ttlMs: null,
    pollIntervalMs: HEARTBEAT_MS,
  };
}

/** Serves a caller's hand-offs as MCP Tasks. */
export function tasksExtension(session: Session): ServerExtension {
  const { core } = session.services;
  const methods: Record<string, (task: FoundHandoff) => Promise<Record<string, unknown>>> = {
    async "tasks/get"(task) {
      const found = toMcpTask(task);
      if (found.status !== "completed") return found;
      return { ...found, result: toolResult(handoffView(task), task.state === "parked") };
    },
    // A hand-off never asks for input, and answers to requests that were not made are ignored.
    "tasks/update": async () => ({}),
    async "tasks/cancel"({ id, state }) {
      if (STATUSES[state] === "working") await cancelTask(core, actorOf(session.caller), id);
      return {};
    },
  };

  function refuse(error: unknown): never {
    const { code, message } = toProblem(error, core.log);
    const { InternalError, InvalidParams } = ProtocolErrorCode;
    throw new ProtocolError(code === "internal" ? InternalError : InvalidParams, message);
  }

  return {
    id: TASKS_EXTENSION,
    setup({ setRequestHandler }) {
      for (const [method, answer] of Object.entries(methods))
        setRequestHandler(method, { params }, ({ taskId }, context) => {
          if (declaresTasks(context))
            return readHandoff(session, taskId.replace(TASK_PREFIX, "")).then(answer).catch(refuse);
          const requiredCapabilities = { extensions: { [TASKS_EXTENSION]: {} } };
          throw new MissingRequiredClientCapabilityError({ requiredCapabilities });
        });
    },
  };
}
