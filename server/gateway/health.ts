import { LRUCache } from "lru-cache";
import type { Clock } from "@/common/clock";
import type { Availability } from "@/server/routing/plan-route";
import type { RoutedModel } from "@/server/routing/policy";

/** Calls in a row that gave up on a model. */
const FAILURES_TO_OPEN = 3;

/** This process's circuit breakers, one for each model that has been failing. */
export class Health {
  private readonly failing = new LRUCache<string, { count: number; sinceMs: number }>({ max: 10_000 });

  constructor(private readonly clock: Clock) {}

  readonly availability: Availability = (model, { settings: { cooldownS } }) => {
    const circuit = this.openCircuit(model);
    return circuit && this.clock.now() - circuit.sinceMs < cooldownS * 1000 ? "cooling_down" : undefined;
  };

  /** Whether this attempt is a probe. It starts the cooldown anew, so that other calls stay away until it answers. */
  noteAttempt(model: RoutedModel): boolean {
    const circuit = this.openCircuit(model);
    if (circuit) circuit.sinceMs = this.clock.now();
    return circuit !== undefined;
  }

  noteAnswer(model: RoutedModel): void {
    this.failing.delete(model.id);
  }

  noteFailure(model: RoutedModel): void {
    this.failing.set(model.id, {
      count: (this.failing.get(model.id)?.count ?? 0) + 1,
      sinceMs: this.clock.now(),
    });
  }

  /** An edit to the registry may be the very fix, so every model gets a new chance. */
  reset(): void {
    this.failing.clear();
  }

  private openCircuit(model: RoutedModel) {
    const circuit = this.failing.peek(model.id);
    return circuit && circuit.count >= FAILURES_TO_OPEN ? circuit : undefined;
  }
}
