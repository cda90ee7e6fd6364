import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { HubClient } from "@/client/hub-client";
import { messageOf } from "@/client/hub-error";
import { pause, untilItLands } from "@/client/patience";
import { HEARTBEAT_MS } from "@/common/hub-timing";
import type { Receipt, StartedRun } from "@/common/run-api";
import { makeCodexHome } from "./codex-home";
import { commandEnvironment } from "./environment";
import { CannotStart, NOT_EXECUTABLE } from "./find-program";
import { superviseChild } from "./supervise-child";

const WAIT_FOR_RECEIPT_MS = 30_000;

type Log = (line: string) => void;

async function keepAlive(control: HubClient, signal: AbortSignal, log: Log): Promise<void> {
  await pause(HEARTBEAT_MS, signal);
  while (!signal.aborted) {
    // A renewal that fails is made up for by the next.
    const reply = await control.request<Pick<Receipt, "ending">>("runs/renew", {}).catch(() => undefined);
    if (reply?.ending && !signal.aborted)
      return log(`This run's key is ${reply.ending}, so the gateway refuses its calls.`);
    await pause(HEARTBEAT_MS, signal);
  }
}

/** Runs the command with the run's key, and then ends the run. The receipt is missing if the server stays away. */
export async function runCommand(run: StartedRun, file: string, args: string[], log: Log) {
  const control = new HubClient({ key: run.controlToken });
  const { url } = control;
  const over = new AbortController();
  const scratch = mkdtempSync(join(tmpdir(), "lanekeeper-run-"));
  void keepAlive(control, over.signal, log);
  let exitCode = NOT_EXECUTABLE;
  try {
    const gateway = { key: run.key, codexHome: makeCodexHome(scratch, url, log) };
    const env = commandEnvironment(process.env, { ...run, url, gateway });
    exitCode = await superviseChild(() => spawn(file, args, { env, stdio: "inherit" })).status;
  } catch (error) {
    log(new CannotStart(file, messageOf(error)).message);
  }
  over.abort();
  rmSync(scratch, { recursive: true, force: true });

  const finish = () => control.request<Receipt>("runs/finish", { exitCode });
  const receipt = await untilItLands(finish, AbortSignal.timeout(WAIT_FOR_RECEIPT_MS)).catch((error) => {
    log(`No receipt, so this run is unverified. ${messageOf(error)}`);
    log(`Its key expires by itself, and the Runs page will have the receipt of run ${run.id}.`);
    return undefined;
  });
  return { exitCode, receipt };
}
