import { Argument, type Command, InvalidArgumentError } from "commander";
import type { ZodType } from "zod";
import { withExample } from "@/cli/output";
import { HARNESSES } from "@/client/hooks/options";
import { agentNameSchema, executorNameSchema } from "@/common/schemas";

function checked(schema: ZodType<string>): (text: string) => string {
  return (text) => {
    const { data, error } = schema.safeParse(text);
    if (error) throw new InvalidArgumentError(error.issues[0]?.message ?? "");
    return data;
  };
}

export function withHarness(command: Command): Command {
  return command.addArgument(new Argument("<harness>").choices(HARNESSES));
}

export function withHookOptions(command: Command): Command {
  return withHarness(command)
    .option(
      "--name <name>",
      "the agent's name under a project key (default: HARNESS@MACHINE)",
      checked(agentNameSchema),
    )
    .option("--work", "at the end of a turn, take the next task from the hub")
    .option(
      "--executor <name>",
      "the executor that this agent is, for hints and tasks",
      checked(executorNameSchema),
    );
}

/** Only the help: cli/main.ts hands any other use of this command to the hook's own bundle. */
export function define(command: Command): void {
  withExample(
    withHookOptions(command),
    `echo '{"hook_event_name": "PreToolUse", "session_id": "1"}' | lanekeeper hook claude-code`,
  );
}
