import { SYSTEM } from "@/server/access/actor";
import type { Core } from "@/server/access/core";
import { discover } from "./discover";

const HOUR_MS = 3_600_000;

/** Of the replicas that find a provider due, the conditional update lets one through. */
async function claim({ db, clock }: Core, provider: string, everyH: number): Promise<boolean> {
  const { listing } = db.prisma;
  const [where, nowMs] = [{ provider }, clock.now()];
  await listing.upsert({
    where,
    create: { provider, triedAt: new Date(0) },
    update: where,
    select: { provider: true },
  });
  const { count } = await listing.updateMany({
    where: { provider, triedAt: { lte: new Date(nowMs - everyH * HOUR_MS) } },
    data: { triedAt: new Date(nowMs) },
  });
  return count > 0;
}

/** Runs discovery for each provider whose owner has given it a schedule, once its time has come. */
export async function discoverDue(core: Core, stopping: AbortSignal): Promise<void> {
  const providers = await core.db.prisma.provider.findMany({
    where: { discoverEveryH: { not: null }, retired: false },
  });
  for (const { name, discoverEveryH } of providers)
    if (discoverEveryH && !stopping.aborted && (await claim(core, name, discoverEveryH)))
      await discover(core, SYSTEM, name, stopping);
}
