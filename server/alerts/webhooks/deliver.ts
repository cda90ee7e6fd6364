import type { Core } from "@/server/access/core";
import type { Row } from "@/server/db/types";
import { post } from "./post";

/** The wait after each attempt but the last. Each is longer than a request may take, so it is also the claim. */
const BACK_OFF_S = [30, 120, 600, 1800, 3600, 4 * 3600, 8 * 3600, 12 * 3600];
const MAX_A_ROUND = 10;

/** False when the receiver failed. The next attempt is booked first, so that a crash in this one loses nothing. */
async function attempt(
  core: Core,
  webhook: Row.Webhook,
  delivery: Row.WebhookDelivery,
  stopping: AbortSignal,
) {
  const { db, clock, events, log } = core;
  const { id, attempts } = delivery;
  const waitS = BACK_OFF_S[attempts];
  const { sealedUrl, format } = webhook;
  const claimed = await db.prisma.webhookDelivery.updateMany({
    // An edit since this round began must stop it: the old address is sent nothing more.
    where: { id, attempts, dueAt: { not: null }, webhook: { sealedUrl, format } },
    data: {
      attempts: attempts + 1,
      triedAt: new Date(clock.now()),
      dueAt: waitS ? new Date(clock.now() + waitS * 1000) : null,
      failure: "No answer has come.",
    },
  });
  if (claimed.count === 0) return true;
  const failure = await post(core, webhook, delivery, stopping);
  await db.prisma.webhookDelivery.updateMany({
    where: { id },
    data: failure ? { failure } : { failure, dueAt: null },
  });
  if (failure && !waitS) log.error({ webhook: webhook.name, failure }, "gave up on delivering an alert");
  events.announce("webhooks");
  return !failure;
}

/** Oldest first, and one at a time for each webhook. One that fails is left alone until the next round. */
export async function deliverDue(core: Core, stopping: AbortSignal): Promise<void> {
  const { prisma } = core.db;
  await Promise.all(
    (await prisma.webhook.findMany()).map(async (webhook) => {
      const due = await prisma.webhookDelivery.findMany({
        where: { webhookId: webhook.id, dueAt: { lte: new Date(core.clock.now()) } },
        orderBy: [{ dueAt: "asc" }, { id: "asc" }],
        take: MAX_A_ROUND,
      });
      for (const delivery of due)
        if (stopping.aborted || !(await attempt(core, webhook, delivery, stopping))) break;
    }),
  );
}
