import type { Logger } from "pino";
import type { Clock } from "@/common/clock";
import type { Config } from "@/server/config";
import { Database } from "@/server/db/database";
import type { Opener } from "@/server/db/types";
import { EventLog } from "@/server/events/event-log";

/** What every verb needs. */
export interface Core {
  config: Config;
  db: Database;
  events: EventLog;
  clock: Clock;
  log: Logger;
}

/** The id of the one row in the `Fleet` table. */
export const FLEET = { id: 1 } as const;

export async function openCore(config: Config, clock: Clock, log: Logger, opener: Opener): Promise<Core> {
  const db = await Database.open(config.database, opener);
  const events = new EventLog(db, clock, log);
  try {
    await db.prisma.fleet.upsert({ where: FLEET, create: FLEET, update: FLEET });
    await events.start();
  } catch (error) {
    await db.close();
    throw error;
  }
  return { config, db, events, clock, log };
}

export async function closeCore({ db, events }: Core): Promise<void> {
  await events.stop();
  await db.close();
}
