import type { Caller } from "@/server/access/caller";
import type { Core } from "@/server/access/core";
import { GroupCommit } from "@/server/db/group-commit";
import { newId } from "@/server/db/ids";
import {
  ACKNOWLEDGEMENTS,
  ACTIVITIES,
  type Acknowledged,
  AGENTS,
  type Happened,
  type Sighting,
} from "./presence-tables";
import type { Abilities } from "./queues";

const LINGER_MS = 100;

export interface AgentId {
  project: string;
  agent: string;
}

class Batch {
  readonly sightings = new Map<string, Sighting>();
  readonly activities: Happened[] = [];
  readonly acknowledgements = new Map<string, Acknowledged>();
}

/** What each agent was last heard doing, committed in groups. */
export class Presence {
  private readonly commits: GroupCommit<Batch>;

  constructor(private readonly core: Core) {
    this.commits = new GroupCommit({
      lingerMs: LINGER_MS,
      empty: () => new Batch(),
      write: (batch) => this.write(batch),
      onError: (err) => core.log.error({ err }, "could not record agents' presence"),
    });
  }

  sawCall({ project, agent }: Caller): void {
    if (agent === null) return;
    const sighting = this.see(project, agent);
    sighting.lastCallAt = sighting.lastSeenAt;
  }

  sawHeartbeat({ project, agent }: AgentId, isRecovering: boolean): void {
    const sighting = this.see(project, agent);
    Object.assign(sighting, { lastHeartbeatAt: sighting.lastSeenAt, isRecovering });
  }

  sawClaim({ project, agent, executor, ownLogin }: AgentId & Abilities): void {
    const sighting = this.see(project, agent);
    Object.assign(sighting, { lastClaimAt: sighting.lastSeenAt, executor: executor ?? "", ownLogin });
  }

  /** Resolves once the event is on disk. */
  sawProgress(event: Omit<Happened, "id" | "at">, isKept: boolean): Promise<void> {
    const sighting = this.see(event.project, event.agent);
    const at = sighting.lastSeenAt;
    Object.assign(sighting, { phase: event.kind, progressAt: at });
    if (!isKept) return Promise.resolve();
    this.commits.open().activities.push({ ...event, id: newId(at), at });
    return this.commits.now();
  }

  toldOfHolds({ project, agent }: AgentId, holdIds: string[]): void {
    const at = this.core.clock.now();
    for (const holdId of holdIds)
      this.commits
        .open()
        .acknowledgements.set(`${holdId}\n${project}\n${agent}`, { holdId, project, agent, at });
  }

  close(): Promise<void> {
    return this.commits.close();
  }

  private see(project: string, name: string): Sighting {
    const { sightings } = this.commits.open();
    const nowMs = this.core.clock.now();
    const key = `${project}\n${name}`;
    let sighting = sightings.get(key);
    if (sighting) sighting.lastSeenAt = nowMs;
    else {
      sighting = { project, name, createdAt: nowMs, lastSeenAt: nowMs };
      sightings.set(key, sighting);
    }
    return sighting;
  }

  /** No transaction is needed: each statement can be repeated. */
  private async write({ sightings, activities, acknowledgements }: Batch): Promise<void> {
    const { db, events } = this.core;
    await db.upsertMany(db.prisma, AGENTS, [...sightings.values()]);
    await db.upsertMany(db.prisma, ACTIVITIES, activities);
    await db.upsertMany(db.prisma, ACKNOWLEDGEMENTS, [...acknowledgements.values()]);
    events.announce("agents");
    if (acknowledgements.size > 0) events.announce("holds");
  }
}
