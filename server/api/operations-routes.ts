import type { FastifyInstance, FastifyRequest } from "fastify";
import type { Registry } from "prom-client";
import { Problem } from "@/common/errors";
import type { Permission } from "@/common/permissions";
import { type Actor, authorize } from "@/server/access/actor";
import { identify } from "@/server/access/identify";
import { bearerToken, hashToken } from "@/server/access/tokens";
import { takeBackup } from "@/server/db/backup/take-backup";
import { keepPrivate } from "./guard-browser";
import { reasonsNotReady } from "./readiness";
import type { Services } from "./services";

/** A download that stalls would hold its snapshot, and the database could reclaim nothing. */
const UNREAD_BACKUP_MS = 60_000;

export function operationsRoutes(app: FastifyInstance, services: Services): void {
  let metrics: Promise<Registry> | undefined;

  async function admit({ headers }: FastifyRequest, permission: Permission): Promise<Actor> {
    const actor = await identify(services, headers);
    if (!actor)
      throw new Problem("unauthorized", "Send an API token from the Settings page in Authorization: Bearer.");
    authorize(actor, permission);
    return actor;
  }

  app.get("/healthz", () => ({ ok: true }));

  app.get("/readyz", (_request, reply) => {
    const reasons = reasonsNotReady(services);
    return reply.status(reasons.length === 0 ? 200 : 503).send({ ok: reasons.length === 0, reasons });
  });

  // Metrics matter most while the database is away, and with it the means to check a token.
  const scrapers = new Set<string>();
  services.core.events.subscribe(({ events, missedSome }) => {
    if (missedSome || events.some(({ topic }) => topic === "tokens" || topic === "people")) scrapers.clear();
  });

  app.get("/metrics", async (request, reply) => {
    keepPrivate(reply);
    const hash = hashToken(bearerToken(request.headers.authorization) ?? "");
    const isKnown = scrapers.has(hash);
    try {
      const actor = isKnown && !services.core.events.isCurrent ? undefined : await admit(request, "read");
      if (actor?.tokenHash) scrapers.add(actor.tokenHash);
    } catch (error) {
      if (!isKnown || error instanceof Problem) throw error;
    }
    // A server that nobody scrapes never pays for the library or its timers.
    metrics ??= import("./metrics").then(({ createMetrics }) => createMetrics(services));
    const registry = await metrics;
    return reply.type(registry.contentType).send(await registry.metrics());
  });

  app.get("/api/backup", { exposeHeadRoute: false }, async (request, reply) => {
    keepPrivate(reply);
    const { config, clock, log } = services.core;
    const { name: by } = await admit(request, "backups:take");
    log.info({ by }, "a backup is being taken");
    reply.raw.setTimeout(UNREAD_BACKUP_MS);
    const bytes = takeBackup(config.database, new Date(clock.now()));
    return reply
      .type("application/gzip")
      .send(bytes.on("error", (err) => log.error({ err }, "a backup failed")));
  });
}
