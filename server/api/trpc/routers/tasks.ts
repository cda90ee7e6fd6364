import { z } from "zod";
import {
  executorNameSchema,
  idSchema,
  laneSchema,
  lineSchema,
  pageOut,
  projectNameSchema,
  usdSchema,
} from "@/common/schemas";
import { MAX_PRIORITY, TASK_STATES } from "@/common/tasks";
import { requireProject } from "@/server/access/require-project";
import { standingOf } from "@/server/api/standing";
import { procedure, router } from "@/server/api/trpc/procedure";
import { addTask } from "@/server/hub/add-task";
import { cancelTask, prioritiseTask, resumeTask, retryTask } from "@/server/hub/move-task";
import { chartExecutions, throughputInput, throughputOut } from "@/server/hub/queries/chart-executions";
import { getTask, taskDetailOut } from "@/server/hub/queries/get-task";
import { listTasks, listTasksInput, taskOut } from "@/server/hub/queries/list-tasks";
import { holdOut } from "./holds";

const MAX_INPUT_LENGTH = 256 * 1024;

const byId = z.object({ id: idSchema });
const movedOut = z.object({
  id: z.string(),
  state: z.enum(TASK_STATES),
  attempts: z.number(),
  priority: z.number(),
});

const priorityRule = `A priority is a whole number from -${MAX_PRIORITY} to ${MAX_PRIORITY}.`;
const prioritySchema = z.int(priorityRule).min(-MAX_PRIORITY, priorityRule).max(MAX_PRIORITY, priorityRule);

const newTaskSchema = z.object({
  project: projectNameSchema,
  title: lineSchema("A task's title", 500),
  input: z
    .string()
    .max(MAX_INPUT_LENGTH, `A task's input can have at most ${MAX_INPUT_LENGTH} characters.`)
    .refine(
      (text) => !text.includes("\0") && text.isWellFormed(),
      "A task's input must be text, without NUL characters.",
    )
    .nullable()
    .default(null),
  clientKey: lineSchema("A task's key", 200).nullable().default(null),
  priority: prioritySchema.default(0),
  ceiling: laneSchema.nullable().default(null),
  executor: executorNameSchema.nullable().default(null),
  budgetUsd: usdSchema("A task's budget").nullable().default(null),
});

const manage = procedure("tasks:manage").output(movedOut);

export const tasksRouter = router({
  list: procedure("read")
    .input(listTasksInput)
    .output(pageOut(taskOut))
    .query(async ({ ctx, input }) => {
      if (input.project) await requireProject(ctx.core.db.prisma, input.project);
      return listTasks(ctx.core.db.prisma, input, standingOf(ctx));
    }),

  get: procedure("read")
    .input(byId)
    .output(taskDetailOut.extend({ holds: z.array(holdOut) }))
    .query(({ ctx, input }) => getTask(ctx.core.db.prisma, input.id, standingOf(ctx))),

  throughput: procedure("read")
    .input(throughputInput)
    .output(throughputOut)
    .query(({ ctx: { core }, input }) => chartExecutions(core.db.prisma, input, core.clock.now())),

  add: manage
    .input(newTaskSchema)
    .mutation(({ ctx, input: { budgetUsd, ...task } }) =>
      addTask(ctx.core, ctx.actor, { ...task, budgetNanos: budgetUsd }),
    ),
  resume: manage.input(byId).mutation(({ ctx, input }) => resumeTask(ctx.core, ctx.actor, input.id)),
  retry: manage.input(byId).mutation(({ ctx, input }) => retryTask(ctx.core, ctx.actor, input.id)),
  cancel: manage.input(byId).mutation(({ ctx, input }) => cancelTask(ctx.core, ctx.actor, input.id)),
  prioritise: manage
    .input(byId.extend({ priority: prioritySchema }))
    .mutation(({ ctx, input }) => prioritiseTask(ctx.core, ctx.actor, input.id, input.priority)),
});
