import type { FastifyReply } from "fastify";
import type { Actor } from "@/server/access/actor";
import { identify } from "@/server/access/identify";
import type { Services } from "@/server/api/services";

/**
 * Identifies a subscriber, and cuts the stream when they lose or change their role. The client then reconnects and
 * is judged afresh, so no subscription has to check for itself.
 */
export function identifyAndWatch(
  services: Services,
  { request, raw }: FastifyReply,
): Promise<Actor | undefined> {
  const admitted = identify(services, request.headers);
  if (raw.destroyed) return admitted;
  const unsubscribe = services.core.events.subscribe(async ({ events, missedSome }) => {
    if (!missedSome && !events.some(({ topic }) => topic === "people" || topic === "tokens")) return;
    const isUnchanged = await Promise.all([admitted, identify(services, request.headers)]).then(
      ([before, now]) => before?.role === now?.role,
      () => false,
    );
    if (!isUnchanged) raw.destroy();
  });
  raw.once("close", unsubscribe);
  return admitted;
}
