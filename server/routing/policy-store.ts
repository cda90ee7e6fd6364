import type { Core } from "@/server/access/core";
import { buildPolicy, routeRegistry } from "./build-policy";
import type { Policy, RoutedRegistry } from "./policy";
import { type PolicyRows, readPolicyRows } from "./policy-rows";

/** The current policy. Routing reads this and no table; each revision replaces it whole. */
export class PolicyStore {
  current: Policy;
  private charged = new Set<string>();

  private constructor(
    private readonly core: Core,
    public rows: PolicyRows,
  ) {
    this.current = buildPolicy(rows, core.config);
  }

  static async open(core: Core): Promise<PolicyStore> {
    const store = new PolicyStore(core, await readPolicyRows(core.db.prisma));
    core.events.subscribe(async ({ events, missedSome }) => {
      if (missedSome || events.some(({ revision }) => (revision ?? 0) > store.current.revision))
        await store.reload();
    });
    // A change on another replica may have been delivered before the subscription began.
    await store.reload();
    return store;
  }

  /** Routes these models as suspended for a charge, whatever is stored. It replaces the ones named before. */
  presumeCharged(modelIds: Iterable<string>): void {
    this.charged = new Set(modelIds);
    this.current = buildPolicy(this.rows, this.core.config, this.route(this.rows));
  }

  private route(rows: PolicyRows): RoutedRegistry {
    const models = rows.models.map((row) =>
      this.charged.has(row.id) ? { ...row, suspension: "charged" as const } : row,
    );
    return routeRegistry({ ...rows, models }, this.core.config);
  }

  private async reload(): Promise<void> {
    const rows = await readPolicyRows(this.core.db.prisma, this.rows);
    if (rows.revision <= this.current.revision) return;
    const registry = rows.registryRevision === this.rows.registryRevision ? this.current : this.route(rows);
    this.current = buildPolicy(rows, this.core.config, registry);
    this.rows = rows;
  }
}
