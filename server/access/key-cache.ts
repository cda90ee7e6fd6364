import type { Lane } from "@/common/lanes";
import type { Core } from "./core";
import { hashToken } from "./tokens";

/** What a project or agent key lets its holder be. */
export interface Grant {
  readonly keyId: string;
  readonly project: string;
  readonly agent: string | null;
  readonly executor: string | null;
  readonly ceiling: Lane | null;
  /** Turns true on the object that calls in flight hold. */
  isRevoked: boolean;
}

/** Live keys by hash. A known key costs no read, an unknown one costs one. */
export class KeyCache {
  private readonly byHash = new Map<string, Grant>();
  private revocations = 0;

  constructor(private readonly core: Core) {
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
  }

  /** Not a promise when the key is known, which spares every call an `await`. */
  find(token: string): Grant | Promise<Grant | undefined> {
    const hash = hashToken(token);
    return this.byHash.get(hash) ?? this.read(hash);
  }

  private async read(hash: string): Promise<Grant | undefined> {
    const revocations = this.revocations;
    const key = await this.core.db.prisma.key.findUnique({ where: { hash } });
    if (!key || key.revokedAt) return undefined;
    // A revocation that landed during the read found nothing to mark.
    if (revocations !== this.revocations) return this.read(hash);
    const { id: keyId, project, agent, executor, ceiling } = key;
    const grant = this.byHash.get(hash) ?? { keyId, project, agent, executor, ceiling, isRevoked: false };
    this.byHash.set(hash, grant);
    return grant;
  }
}
