import type { Core } from "@/server/access/core";
import { readCount } from "@/server/db/counters";

const KEPT_FOR_MS = 3_600_000;

/** The newest event always stays: the gap before it is how a replica that was away learns that it missed some. */
export async function pruneEvents({ db: { prisma }, clock }: Core): Promise<void> {
  const newest = await readCount(prisma, "event");
  await prisma.event.deleteMany({
    where: { seq: { lt: newest }, at: { lt: new Date(clock.now() - KEPT_FOR_MS) } },
  });
}
