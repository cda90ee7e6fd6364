import type { Core } from "@/server/access/core";
import { dayAt } from "@/server/ledger/periods";
import type { Booking, Shortfall } from "@/server/ledger/records";
import { suspendForCharge } from "@/server/registry/suspend-for-charge";
import type { PolicyStore } from "@/server/routing/policy-store";
import { Alerts, type Finding } from "./alerts";
import { findBudgetFindings, refusalFinding } from "./budget-findings";
import { closeSettled } from "./close-alerts";
import { dollars } from "./dollars";
import { findUnusualSpend } from "./find-unusual-spend";
import { findUnverified } from "./find-unverified";
import { findOwnBudgetFindings } from "./own-budget-findings";

const MAX_REVIEWED = 500;

/** Notices what the owner must hear of. The gateway tells it what it sees; the rest it finds on its rounds. */
export class Watchdog {
  readonly alerts: Alerts;
  /** By model: the charges whose suspension is not stored yet. */
  private readonly charges = new Map<string, Finding>();
  /** By account: what tasks' and runs' own budgets have refused since the last round. */
  private ownRefusals = new Map<string, Shortfall>();

  constructor(
    private readonly core: Core,
    private readonly policy: PolicyStore,
  ) {
    this.alerts = new Alerts(core);
  }

  private get today(): string {
    return dayAt(this.core.clock.now(), this.policy.current.timeZone);
  }

  /** `isOwn` of a task's or a run's budget. One of zero is a decision, and no finding. */
  noteRefusal(shortfall: Shortfall, isOwn: boolean): void {
    if (!isOwn) this.alerts.raise(refusalFinding(shortfall, this.today));
    else if (shortfall.budget.limitNanos > 0n) this.ownRefusals.set(shortfall.budget.account, shortfall);
  }

  noteOverrun({ call: { project }, attempt: { model, callId, costNanos, reservedNanos } }: Booking): void {
    const message = `A call to ${model} cost ${dollars(costNanos)}, more than the ${dollars(reservedNanos)} reserved for it. Check its prices and limits.`;
    this.alerts.raise({
      kind: "charge_past_reservation",
      which: `${this.today}:${model}`,
      message,
      project,
      model,
      callId,
    });
  }

  /** Makes a free or local model paid: in this process before it returns a promise, and everywhere once that resolves. */
  async noteCharge({
    call: { project },
    attempt: { model, lane, callId, costNanos },
  }: Booking): Promise<void> {
    const message = `${model} is curated as ${lane}, but its provider charged ${dollars(costNanos)} for a call. It now counts as paid.`;
    const finding: Finding = {
      kind: "free_model_charged",
      which: `${callId}:${model}`,
      message,
      project,
      model,
      callId,
    };
    this.charges.set(model, finding);
    this.policy.presumeCharged(this.charges.keys());
    await this.storeCharge(model, finding).catch((err) =>
      this.core.log.error({ err, model }, "could not store a lane's suspension, and will try again"),
    );
  }

  /** Run it every few seconds. */
  async makeRounds(): Promise<void> {
    const { core, policy, alerts, today } = this;
    const { prisma } = core.db;
    for (const [model, finding] of this.charges) await this.storeCharge(model, finding);
    const { ownRefusals } = this;
    this.ownRefusals = new Map();
    const found = await Promise.all([
      findBudgetFindings(prisma, policy.rows.budgets, today),
      findOwnBudgetFindings(prisma, ownRefusals),
      findUnusualSpend(prisma, [...policy.current.projects.keys()], today),
    ]);
    for (const finding of found.flat()) alerts.raise(finding);
    await alerts.write();

    const open = await prisma.alert.findMany({
      where: { closedAt: null },
      orderBy: { id: "desc" },
      take: MAX_REVIEWED,
    });
    const unverified = await findUnverified(prisma, policy.current, core.clock.now());
    await closeSettled(core, open, unverified !== undefined);
    if (unverified && !open.some(({ kind }) => kind === unverified.kind)) alerts.raise(unverified);
    await alerts.write();
  }

  private async storeCharge(model: string, finding: Finding): Promise<void> {
    if (await suspendForCharge(this.core, model)) this.alerts.raise(finding);
    // Another replica may have been first.
    await this.core.events.applyCommitted();
    this.charges.delete(model);
    this.policy.presumeCharged(this.charges.keys());
    await this.alerts.write();
  }
}
