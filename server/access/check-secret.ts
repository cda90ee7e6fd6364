import { Problem } from "@/common/errors";
import type { Core } from "./core";
import { unseal } from "./sealing";

/** A free provider that loses its credential is skipped, and its calls go on to a paid one. */
export function lostSecretProblem(unreadable: number, remedy: string): Problem {
  return new Problem(
    "conflict",
    `${unreadable} of the stored credentials cannot be opened without the old server's secret, so calls could pass over those providers for dearer ones, and webhooks would get no alerts. ${remedy} If it is gone, pass --lost-secret and enter the credentials again.`,
  );
}

/** Refuses a start under another secret than the one that sealed what is stored. */
export async function checkSecret({ config, db, log }: Core): Promise<void> {
  const providers = await db.prisma.provider.findMany({ where: { retired: false } });
  const webhooks = await db.prisma.webhook.findMany();
  const unreadable = [
    ...providers.map(({ name, apiKeySealed }) => ({ name, sealed: apiKeySealed })),
    ...webhooks.map(({ name, sealedUrl }) => ({ name, sealed: sealedUrl })),
  ].flatMap(({ name, sealed }) => (sealed && unseal(config.secret, sealed) === undefined ? name : []));
  if (unreadable.length === 0) return;
  if (!config.lostSecret)
    throw lostSecretProblem(
      unreadable.length,
      "Set LANEKEEPER_SECRET to it, or put it in the data folder's file `secret`.",
    );
  log.warn({ unreadable }, "enter the credentials of these providers and webhooks again");
}
