import { ownBudget } from "@/common/budgets";
import { can } from "@/common/permissions";
import type { Row } from "@/server/db/types";
import type { Core } from "./core";
import { findTokenHolder } from "./identify";
import type { Grant } from "./key-cache";

type FindKey = (hash: string) => Grant | Promise<Grant | undefined>;

/** The keys of live runs by hash. Each is its creator's grant under the run's limits, and is revoked with it. */
export class RunCache {
  private readonly byHash = new Map<string, { run: Row.Run; grant: Grant }>();
  private changes = 0;

  constructor(
    private readonly core: Core,
    private readonly findKey: FindKey,
  ) {
    core.events.subscribe(async ({ events, missedSome }) => {
      const ended = new Set(events.flatMap(({ topic, subjects }) => (topic === "runs" ? subjects : [])));
      const mayHaveLostAccess = events.some(({ topic }) => ["keys", "people", "tokens"].includes(topic));
      if (ended.size === 0 && !mayHaveLostAccess && !missedSome) return;
      this.changes++;
      for (const [hash, { run, grant }] of this.byHash) {
        const isOver = missedSome || ended.has(run.id) || (mayHaveLostAccess && !(await this.creatorOf(run)));
        if (!isOver) continue;
        grant.isRevoked = true;
        this.byHash.delete(hash);
      }
    });
  }

  find(hash: string): Grant | Promise<Grant | undefined> {
    return this.byHash.get(hash)?.grant ?? this.read(hash);
  }

  /** Undefined once the creator could not start this run. */
  private async creatorOf(run: Row.Run): Promise<Pick<Grant, "prefix" | "executor" | "budgets"> | undefined> {
    if (run.creatorKeyId) return this.findKey(run.creatorHash);
    const person = await findTokenHolder(this.core, run.creatorHash);
    return person && can(person.role, "keys:manage") ? { prefix: "run", executor: null } : undefined;
  }

  private async read(hash: string): Promise<Grant | undefined> {
    const changes = this.changes;
    const run = await this.core.db.prisma.run.findUnique({ where: { hash, ending: null } });
    const creator = run && (await this.creatorOf(run));
    if (!run || !creator) return undefined;
    // A revocation that landed during the read found nothing to mark.
    if (changes !== this.changes) return this.read(hash);
    const { id, project, agent, ceiling } = run;
    // A hold knows a caller that gives no name by its key's prefix, so that is the creator's too.
    const { prefix, executor } = creator;
    const budgets = [...(creator.budgets ?? []), ...ownBudget("run", id, run.budgetNanos)];
    const grant = {
      keyId: id,
      runId: id,
      prefix,
      project,
      agent,
      executor,
      ceiling,
      budgets,
      isRevoked: false,
    };
    if (!this.byHash.has(hash)) this.byHash.set(hash, { run, grant });
    return this.find(hash);
  }
}
