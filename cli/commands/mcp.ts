import type { Command } from "commander";
import { note, withExample } from "@/cli/output";
import { CannotStart, findProgram } from "@/client/command/find-program";
import { type WrapOptions, wrapServer } from "@/client/mcp/wrap-server";
import { executorNameSchema } from "@/common/schemas";

async function wrap(program: string, args: string[], options: WrapOptions): Promise<void> {
  const { data: executor, error } = executorNameSchema.optional().safeParse(options.executor);
  if (error) throw new Error(error.issues[0]?.message);
  try {
    const log = (line: string) => note(`lanekeeper: ${line}`);
    process.exitCode = await wrapServer(findProgram(program), args, { ...options, executor }, log);
  } catch (error) {
    if (error instanceof CannotStart) process.exitCode = error.exitCode;
    throw error;
  }
}

export function define(command: Command): void {
  withExample(command, "lanekeeper mcp --executor planner -- mcp-server-filesystem .")
    .usage("[options] -- COMMAND...")
    .argument("<command>", "a program that serves MCP on standard input and output")
    .argument("[arguments...]")
    .passThroughOptions()
    .option("--executor <name>", "the executor that this agent is (default: its key's)")
    .option("--name <name>", "the agent's name under a project key")
    .option(
      "--server <name>",
      "the server's name in hints such as TOOL@SERVER (default: what it calls itself)",
    )
    .action(wrap);
}
