import { setTimeout as sleep } from "node:timers/promises";
import type { Receipt } from "@/common/run-api";
import { AGENTS_ACTOR_ID, SYSTEM } from "@/server/access/actor";
import type { Core } from "@/server/access/core";
import type { Row } from "@/server/db/types";
import type { Ledger } from "@/server/ledger/ledger";
import { closeRuns } from "./close-runs";
import { getReceipt } from "./receipts";

/** Long enough for another replica to have written the calls that it served, which it does within 100 ms. */
const OTHER_REPLICAS_MS = 300;
const SETTLE_POLL_MS = 50;
const SETTLE_POLLS = 60;

/** Revokes the run's key, and waits for the calls that this cuts to reach the ledger. Repeating it is harmless. */
export async function finishRun(
  core: Core,
  ledger: Ledger,
  { id, createdBy }: Row.Run,
  exitCode: number | undefined,
): Promise<Receipt> {
  const { prisma, isShared } = core.db;
  await prisma.run.updateMany({ where: { id, exitCode: null }, data: { exitCode: exitCode ?? null } });
  await closeRuns(core, { ...SYSTEM, id: AGENTS_ACTOR_ID, name: createdBy }, { id }, "finished");
  if (isShared) await sleep(OTHER_REPLICAS_MS);
  for (let poll = 1; ; poll++) {
    await ledger.commit();
    const receipt = await getReceipt(prisma, id);
    if (receipt.unsettled === 0 || poll === SETTLE_POLLS) return receipt;
    await sleep(SETTLE_POLL_MS);
  }
}
