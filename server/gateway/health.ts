import { LRUCache } from "lru-cache";
import type { Failure } from "@/common/causes";
import type { Clock } from "@/common/clock";
import type { Availability } from "@/server/routing/plan-route";
import type { RoutedModel } from "@/server/routing/policy";
import type { ProviderError } from "./wires/wire";

/** Calls in a row that gave up on a model. */
const FAILURES_TO_OPEN = 3;
const RECENT_ATTEMPTS = 20;

class ModelHealth {
  failuresInARow = 0;
  /** When its cooldown last began. */
  sinceMs = 0;
  /** That of the chain that last gave up on it. Each chain applies its own. */
  cooldownS = 0;
  /** Whether each of the latest attempts failed, oldest first. */
  readonly recent: boolean[] = [];
  lastFailure: { cause: Failure; status: number | null; at: Date } | null = null;

  get isOpen(): boolean {
    return this.failuresInARow >= FAILURES_TO_OPEN;
  }

  isCoolingDown(cooldownS: number, nowMs: number): boolean {
    return this.isOpen && nowMs - this.sinceMs < cooldownS * 1000;
  }

  add(hasFailed: boolean): void {
    if (this.recent.push(hasFailed) > RECENT_ATTEMPTS) this.recent.shift();
  }
}

/** What this process has seen of each model, and the circuit breakers that follow from it. */
export class Health {
  private readonly models = new LRUCache<string, ModelHealth>({
    max: 10_000,
    memoMethod: () => new ModelHealth(),
  });

  constructor(private readonly clock: Clock) {}

  readonly availability: Availability = ({ id }, { settings }) =>
    this.models.peek(id)?.isCoolingDown(settings.cooldownS, this.clock.now()) ? "cooling_down" : undefined;

  /** Whether this attempt is a probe. It starts the cooldown anew, so that other calls stay away until it answers. */
  noteAttempt({ id }: RoutedModel): boolean {
    const health = this.models.peek(id);
    if (!health?.isOpen) return false;
    health.sinceMs = this.clock.now();
    return true;
  }

  /** An answer can stream for minutes, so other calls come back now. One more failure opens the circuit again. */
  noteFirstContent({ id }: RoutedModel): void {
    const health = this.models.peek(id);
    if (health?.isOpen) health.failuresInARow = FAILURES_TO_OPEN - 1;
  }

  noteAnswer({ id }: RoutedModel): void {
    const health = this.models.memo(id);
    health.failuresInARow = 0;
    health.add(false);
  }

  /** An attempt failed through the model's fault. A retry may yet make up for it. */
  noteFailure({ id }: RoutedModel, { failure, status }: ProviderError): void {
    const health = this.models.memo(id);
    health.lastFailure = { cause: failure, status: status ?? null, at: new Date(this.clock.now()) };
    health.add(true);
  }

  noteGivenUp({ id }: RoutedModel, cooldownS: number): void {
    const health = this.models.memo(id);
    health.failuresInARow++;
    health.sinceMs = this.clock.now();
    health.cooldownS = cooldownS;
  }

  /** An edit to the registry may be the very fix, so every model gets a new chance. */
  reset(): void {
    for (const health of this.models.values()) health.failuresInARow = 0;
  }

  report() {
    const nowMs = this.clock.now();
    return Array.from(this.models, ([model, health]) => {
      const { isOpen, cooldownS, failuresInARow, recent, lastFailure } = health;
      const whileOpen = health.isCoolingDown(cooldownS, nowMs) ? "open" : "half_open";
      const circuit = isOpen && cooldownS > 0 ? whileOpen : "closed";
      return { model, circuit, failuresInARow, recent, lastFailure } as const;
    });
  }
}
