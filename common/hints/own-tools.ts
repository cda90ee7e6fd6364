import { z } from "zod";
import { executorNameSchema, idSchema, laneSchema, lineSchema } from "@/common/schemas";
import type { Briefing } from "./briefing";
import { OWN_TOOLS } from "./tools";

export const TASKS_EXTENSION = "io.modelcontextprotocol/tasks";

/** Starts the id of a hand-off's MCP Task, which tells it from a wrapped server's own. */
export const TASK_PREFIX = "lanekeeper-";

const MAX_TEXT_LENGTH = 20_000;

function text(what: string) {
  return z
    .string(`${what} must be text.`)
    .max(MAX_TEXT_LENGTH, `${what} can have at most ${MAX_TEXT_LENGTH} characters.`);
}

const citedCall = z.strictObject({
  tool: text("A tool's name"),
  arguments: text("A call's arguments"),
  finding: text("A finding").optional(),
});

const briefing = z.strictObject({
  objective: text("The objective")
    .trim()
    .min(1, "The objective cannot be empty.")
    .describe("What to achieve. The executor sees nothing of this conversation."),
  executor: executorNameSchema.optional().describe("Who may claim it. Left out, any agent of the project."),
  doneWhen: text("What counts as done").optional(),
  reason: text("The reason").optional(),
  lastCall: citedCall.optional().describe("A call that has already been made."),
  analysis: z.array(citedCall).max(10).optional().describe("Earlier analysis to carry forward."),
  handoffId: lineSchema("A hand-off's id", 64)
    .optional()
    .describe("Sending the same id again makes no second task."),
}) satisfies z.ZodType<Briefing>;

const READ_ONLY = { readOnlyHint: true, openWorldHint: false };

/** What `/mcp` serves, and what the wrapper lists even while the hub is away. */
export const OWN_TOOL_SPECS = {
  [OWN_TOOLS.delegate]: {
    description:
      "Hand work to another executor, as a task under your own ceilings, budgets and holds. Returns at once, with a task to follow.",
    inputSchema: briefing.extend({
      maxCostLane: laneSchema.optional().describe("local, free or paid: a ceiling below your own."),
    }),
    annotations: { readOnlyHint: false, destructiveHint: false, openWorldHint: false },
  },
  [OWN_TOOLS.checkHandoff]: {
    description: "See the state of work that you delegated and, once it is completed, its result.",
    inputSchema: z.strictObject({ taskId: idSchema }),
    annotations: READ_ONLY,
  },
  [OWN_TOOLS.explainRoute]: {
    description: "See which models a call of yours would try, and why not the others. Sends nothing.",
    inputSchema: z.strictObject({
      model: lineSchema("A model's name", 300).describe("A chain, a model or executor:NAME."),
    }),
    annotations: READ_ONLY,
  },
  [OWN_TOOLS.listHolds]: {
    description: "See the holds that tell you to wait, with their reasons. Only a person can release one.",
    inputSchema: z.strictObject({}),
    annotations: READ_ONLY,
  },
};
