import type { Actor } from "@/server/access/actor";
import type { Core } from "@/server/access/core";
import { newId } from "@/server/db/ids";
import { toFacts } from "./body";
import { findWebhook } from "./find";
import { post } from "./post";

const ABOUT_NOTHING = { project: null, model: null, callId: null, incidentId: null };

/** Sends a message now and never again, and logs it as a delivery. */
export async function sendTest(core: Core, actor: Actor, webhookId: string) {
  const { db, clock, events } = core;
  const webhook = await findWebhook(db.prisma, webhookId);
  const at = new Date(clock.now());
  const id = newId(at.getTime());
  const message = `${actor.name} sent this test from Lanekeeper.`;
  const facts = toFacts({ ...ABOUT_NOTHING, id, at, kind: "test", message });
  const failure = await post(core, webhook, { id, facts });
  await db.prisma.webhookDelivery.create({
    data: { id, webhookId, message, facts, attempts: 1, triedAt: at, failure },
  });
  events.announce("webhooks");
  return { failure };
}
