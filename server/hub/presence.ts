import type { Caller } from "@/server/access/caller";
import type { Core } from "@/server/access/core";
import type { BulkTable } from "@/server/db/bulk";
import { GroupCommit } from "@/server/db/group-commit";

const LINGER_MS = 100;

interface Sighting {
  project: string;
  name: string;
  createdAt: number;
  lastSeenAt: number;
  lastHeartbeatAt: number | null;
  lastCallAt: number | null;
}

const AGENTS: BulkTable<Sighting> = {
  name: "Agent",
  columns: {
    project: ["text", "key"],
    name: ["text", "key"],
    createdAt: ["time", "keep"],
    lastSeenAt: ["time", "latest"],
    lastHeartbeatAt: ["time", "latest"],
    lastCallAt: ["time", "latest"],
  },
};

/** When each agent was last heard from. Nobody waits for these writes. */
export class Presence {
  private readonly sightings: GroupCommit<Map<string, Sighting>>;

  constructor(private readonly core: Core) {
    this.sightings = new GroupCommit({
      lingerMs: LINGER_MS,
      empty: () => new Map(),
      write: async (batch) => {
        await core.db.upsertMany(core.db.prisma, AGENTS, [...batch.values()]);
        core.events.announce("agents");
      },
      onError: (err) => core.log.error({ err }, "could not record agents' presence"),
    });
  }

  sawCall({ project, agent }: Caller): void {
    if (agent === null) return;
    const sighting = this.see(project, agent);
    sighting.lastCallAt = sighting.lastSeenAt;
  }

  close(): Promise<void> {
    return this.sightings.close();
  }

  private see(project: string, name: string): Sighting {
    const batch = this.sightings.open();
    const nowMs = this.core.clock.now();
    const key = `${project}\n${name}`;
    let sighting = batch.get(key);
    if (sighting) sighting.lastSeenAt = nowMs;
    else {
      sighting = {
        project,
        name,
        createdAt: nowMs,
        lastSeenAt: nowMs,
        lastHeartbeatAt: null,
        lastCallAt: null,
      };
      batch.set(key, sighting);
    }
    return sighting;
  }
}
