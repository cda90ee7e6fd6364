import { writeFileSync } from "node:fs";
import { basename } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import { adminClient } from "@/cli/admin-client";
import { describeReceipt } from "@/cli/describe-receipt";
import { refuseLateOptions } from "@/cli/options";
import { note, withExample } from "@/cli/output";
import { CannotStart, findProgram } from "@/client/command/find-program";
import { runCommand } from "@/client/command/run-command";
import { HubClient } from "@/client/hub-client";
import { HubError } from "@/client/hub-error";
import { readEnvCeiling } from "@/common/env-ceiling";
import { Problem } from "@/common/errors";
import { type Lane, lowerLane, parseLane } from "@/common/lanes";
import type { StartedRun } from "@/common/run-api";

type Terms = { project?: string; ceiling?: Lane; budgetUsd?: string };
type Options = Omit<Terms, "budgetUsd"> & { budget?: string; receipt?: string };

function lane(text: string): Lane {
  const parsed = parseLane(text);
  if (!parsed) throw new InvalidArgumentError("It is not a lane. Use local, free or paid.");
  return parsed;
}

/** A key comes before a token, so that its ceiling and its holds are not lost to a token that is also set. */
async function startRun(terms: Terms & { program: string }): Promise<StartedRun> {
  const { LANEKEEPER_KEY: key, LANEKEEPER_TOKEN: token } = process.env;
  const { project } = terms;
  if (key)
    try {
      return await new HubClient().request<StartedRun>("runs", terms);
    } catch (error) {
      const isForAnotherProject = error instanceof HubError && error.code === "conflict";
      if (!isForAnotherProject || !token) throw error;
    }
  if (!token || project === undefined)
    throw new Problem(
      "unauthorized",
      "Set LANEKEEPER_KEY to a project or agent key, or set LANEKEEPER_TOKEN and pass --project.",
    );
  return adminClient().runs.start.mutate({ ...terms, project });
}

async function run(program: string, args: string[], options: Options) {
  const { project, budget: budgetUsd, receipt: receiptFile } = options;
  const ceiling = lowerLane(options.ceiling, readEnvCeiling(process.env)?.lane);
  const file = findProgram(program);
  // Now, so that a bad path shows before anything is spent, and an earlier receipt is never taken for this one.
  if (receiptFile !== undefined) writeFileSync(receiptFile, "");
  const started = await startRun({ project, ceiling, budgetUsd, program: basename(program) });
  if (ceiling && started.ceiling !== ceiling)
    note(`lanekeeper: The ceiling is ${started.ceiling}, set by ${started.ceilingSetBy}.`);

  const { exitCode, receipt } = await runCommand(started, file, args, (line) => note(`lanekeeper: ${line}`));
  process.exitCode = exitCode || (receipt ? 0 : 1);
  if (!receipt) return;
  note(`\n${describeReceipt(receipt)}`);
  if (receiptFile !== undefined) writeFileSync(receiptFile, `${JSON.stringify(receipt, null, 2)}\n`);
}

export function define(command: Command): void {
  withExample(command, "lanekeeper run --ceiling free --receipt receipt.json -- python evals.py")
    .usage("[options] -- COMMAND...")
    .argument("<command>", "the program to run")
    .argument("[arguments...]")
    .passThroughOptions()
    .hook("preAction", refuseLateOptions)
    .option("--project <name>", "whose run it is; needed with LANEKEEPER_TOKEN")
    .option("--ceiling <lane>", "the dearest lane that it may use: local, free or paid", lane)
    .option("--budget <usd>", "the most that it may spend, in US dollars")
    .option("--receipt <file>", "also write the receipt to this file, as JSON")
    .action((program: string, args: string[], options: Options) =>
      run(program, args, options).catch((error) => {
        if (error instanceof CannotStart) process.exitCode = error.exitCode;
        throw error;
      }),
    );
}
