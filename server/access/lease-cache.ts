import { ownBudget } from "@/common/budgets";
import type { Core } from "./core";
import { delegatedBudgets } from "./delegated-budgets";
import type { Grant } from "./key-cache";
import { explainLoss, leaseLost } from "./lease-lost";

/** Live leases by hash, each as its key's grant narrowed to one agent and one task. */
export class LeaseCache {
  private readonly byHash = new Map<string, Grant>();
  private readonly hashById = new Map<string, string>();
  /** For each read under way, the leases that have ended since it began. */
  private readonly reads = new Set<Set<string>>();

  constructor(
    private readonly core: Core,
    private readonly findKey: (hash: string) => Grant | Promise<Grant | undefined>,
  ) {
    core.events.subscribe(({ events, missedSome }) => {
      // Missed events revoke every key's grant, and so these too.
      if (missedSome) for (const map of [this.byHash, this.hashById]) map.clear();
      for (const { topic, subjects } of events)
        if (topic === "tasks") for (const id of subjects) this.lose(id);
    });
  }

  find(hash: string): Grant | Promise<Grant | undefined> {
    const grant = this.byHash.get(hash);
    return grant && !grant.isRevoked ? grant : this.read(hash);
  }

  private lose(id: string): void {
    for (const ended of this.reads) ended.add(id);
    const hash = this.hashById.get(id);
    if (!hash) return;
    const lease = this.byHash.get(hash)?.lease;
    if (lease) lease.isLost = true;
    this.byHash.delete(hash);
    this.hashById.delete(id);
  }

  private async read(hash: string): Promise<Grant | undefined> {
    const ended = new Set<string>();
    this.reads.add(ended);
    try {
      const { prisma } = this.core.db;
      const lease = await prisma.lease.findUnique({ where: { hash }, omit: { result: true } });
      if (!lease) throw leaseLost();
      if (lease.ending) throw await explainLoss(prisma, lease);
      const [task, stored, inherited] = await Promise.all([
        prisma.task.findUniqueOrThrow({
          where: { id: lease.taskId },
          select: { ceiling: true, budgetNanos: true },
        }),
        prisma.key.findUnique({ where: { id: lease.keyId }, select: { hash: true } }),
        delegatedBudgets(prisma, lease.taskId),
      ]);
      const key = stored && (await this.findKey(stored.hash));
      if (ended.has(lease.id)) throw leaseLost();
      if (!key) return undefined;
      const known = this.byHash.get(hash);
      if (known && !known.isRevoked) return known;

      const { id, taskId, agent, ceiling } = lease;
      const grant: Grant = {
        ...key,
        agent,
        budgets: [...(key.budgets ?? []), ...ownBudget("task", taskId, task.budgetNanos), ...inherited],
        lease: { id, taskId, taskCeiling: task.ceiling, claimCeiling: ceiling, isLost: false },
        get isRevoked() {
          return key.isRevoked;
        },
      };
      this.byHash.set(hash, grant);
      this.hashById.set(id, hash);
      return grant;
    } finally {
      this.reads.delete(ended);
    }
  }
}
