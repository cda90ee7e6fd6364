import type { Budget } from "@/common/budgets";
import type { Lane } from "@/common/lanes";
import { AgentNames } from "./agent-names";
import type { Core } from "./core";
import { LeaseCache } from "./lease-cache";
import { RunCache } from "./run-cache";
import { hashToken } from "./tokens";

/** What a project key, an agent key, a run's key or a lease token lets its holder be. */
export interface Grant {
  readonly keyId: string;
  /** The first characters of the key. */
  readonly prefix: string;
  readonly project: string;
  readonly agent: string | null;
  readonly executor: string | null;
  readonly ceiling: Lane | null;
  /** Those of its run and its task, beside the fleet's and the project's. */
  readonly budgets?: readonly Budget[];
  /** Turns true on the object that calls in flight hold. */
  isRevoked: boolean;
  /** Set for a run's key, whose `keyId` it also is. */
  readonly runId?: string;
  /** Set for a lease token, whose other fields are those of the key that claimed it. */
  readonly lease?: {
    readonly id: string;
    readonly taskId: string;
    readonly taskCeiling: Lane | null;
    readonly claimCeiling: Lane | null;
    /** Turns true, like `isRevoked`. */
    isLost: boolean;
  };
}

/** Live keys by hash. A known key costs no read, an unknown one costs one. */
export class KeyCache {
  readonly names: AgentNames;
  private readonly byHash = new Map<string, Grant>();
  private readonly leases: LeaseCache;
  private readonly runs: RunCache;
  private revocations = 0;

  constructor(private readonly core: Core) {
    this.names = new AgentNames(core.clock);
    const findKey = (hash: string) => this.byHash.get(hash) ?? this.read(hash);
    this.leases = new LeaseCache(core, findKey);
    core.events.subscribe(({ events, missedSome }) => {
      const revoked = new Set(events.flatMap((event) => (event.topic === "keys" ? event.subjects : [])));
      if (revoked.size === 0 && !missedSome) return;
      this.revocations++;
      for (const [hash, grant] of this.byHash) {
        if (!missedSome && !revoked.has(grant.keyId)) continue;
        grant.isRevoked = true;
        this.byHash.delete(hash);
      }
    });
    // It subscribes last, so that it finds revoked keys already gone.
    this.runs = new RunCache(core, findKey);
  }

  /** Not a promise when the key is known, which spares every call an `await`. A lost lease rejects with `lease_lost`. */
  find(token: string): Grant | Promise<Grant | undefined> {
    const hash = hashToken(token);
    if (token.startsWith("lk_lease_")) return this.leases.find(hash);
    if (token.startsWith("lk_run_")) return this.runs.find(hash);
    return this.byHash.get(hash) ?? this.read(hash);
  }

  private async read(hash: string): Promise<Grant | undefined> {
    const revocations = this.revocations;
    const key = await this.core.db.prisma.key.findUnique({ where: { hash } });
    if (!key || key.revokedAt) return undefined;
    // A revocation that landed during the read found nothing to mark.
    if (revocations !== this.revocations) return this.read(hash);
    const { id: keyId, prefix, project, agent, executor, ceiling } = key;
    const grant = this.byHash.get(hash) ?? {
      keyId,
      prefix,
      project,
      agent,
      executor,
      ceiling,
      isRevoked: false,
    };
    this.byHash.set(hash, grant);
    return grant;
  }
}
