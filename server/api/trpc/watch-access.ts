import { finished } from "node:stream";
import type { FastifyReply } from "fastify";
import type { Actor } from "@/server/access/actor";
import { identify } from "@/server/access/identify";
import type { Services } from "@/server/api/services";

/** Returns a function that says who is behind a subscription now. It reads again only after people or tokens change. */
export function watchAccess(
  services: Services,
  { request, raw }: FastifyReply,
): () => Promise<Actor | undefined> {
  let actor: Promise<Actor | undefined> | undefined;
  const unsubscribe = services.core.events.subscribe(({ events, missedSome }) => {
    if (missedSome || events.some(({ topic }) => topic === "people" || topic === "tokens")) actor = undefined;
  });
  finished(raw, unsubscribe);
  return () => (actor ??= identify(services, request.headers));
}
