import type { Budget } from "@/common/budgets";
import type { Withheld } from "@/common/causes";
import { Problem } from "@/common/errors";
import { toUsd } from "@/common/money";
import type { Shortfall } from "@/server/ledger/records";
import type { RoutedModel } from "@/server/routing/policy";
import type { Responder } from "./responder";
import type { ClientRequest, Wire } from "./wires/wire";
import { type Unbounded, type WorstCase, worstCase } from "./worst-case";

const MAX_WAIT_MS = 30_000;
const ASK_AGAIN_MS = 100;

/** One call's dealings with its budgets. Made only when a paid model under a budget comes up. */
export class Spending {
  /** The latest one. */
  shortfall: Shortfall | undefined;
  private readonly bounds = new Map<RoutedModel, WorstCase | Unbounded>();
  private readonly unaffordable = new Set<string>();
  private waitingSinceMs: number | undefined;

  constructor(
    private readonly wire: Wire,
    private readonly request: ClientRequest,
    private readonly responder: Responder,
  ) {}

  bound(model: RoutedModel): WorstCase | Unbounded {
    const bound = this.bounds.get(model) ?? worstCase(this.wire, this.request, model);
    this.bounds.set(model, bound);
    return bound;
  }

  withholds(model: RoutedModel): Withheld | undefined {
    if (this.unaffordable.has(model.id)) return "budget_exhausted";
    return typeof this.bound(model) === "string" ? "price_unknown" : undefined;
  }

  /** How long to wait before planning again. Throws when others' reservations have been in the way for too long. */
  fallShort(model: RoutedModel, shortfall: Shortfall, nowMs: number): number {
    this.shortfall = shortfall;
    // Amounts go in headers: some clients retry any error whose text holds a number like 500.
    this.responder.headers["x-lanekeeper-budget-needed-usd"] = toUsd(shortfall.neededNanos);
    this.responder.headers["x-lanekeeper-budget-left-usd"] = toUsd(shortfall.leftNanos);
    if (!shortfall.isBusy) {
      this.unaffordable.add(model.id);
      return 0;
    }
    this.waitingSinceMs ??= nowMs;
    if (nowMs - this.waitingSinceMs < MAX_WAIT_MS) return ASK_AGAIN_MS;
    throw new Problem(
      "budget_busy",
      `Calls that are still running have reserved what is left of ${describeBudget(shortfall.budget)}.`,
    );
  }
}

export function describeBudget({ per, owner }: Budget): string {
  return `the ${{ day: "daily ", month: "monthly ", total: "" }[per]}budget of ${owner}`;
}
