import type { Clock } from "@/common/clock";
import type { RoutedModel } from "@/server/routing/policy";

const MINUTE_MS = 60_000;

interface Limits {
  maxConcurrent: number | null;
  rpm: number | null;
}

/** What a model or a provider is doing now, and what it started within the last minute. */
class Load {
  private running = 0;
  private readonly startedAtMs: number[] = [];

  /** Zero when another attempt may start, and infinite when one must end first. */
  waitMs({ maxConcurrent, rpm }: Limits, nowMs: number): number {
    while ((this.startedAtMs[0] ?? nowMs) <= nowMs - MINUTE_MS) this.startedAtMs.shift();
    if (maxConcurrent !== null && this.running >= maxConcurrent) return Number.POSITIVE_INFINITY;
    const oldestMs = rpm === null ? undefined : this.startedAtMs.at(-rpm);
    return oldestMs === undefined ? 0 : oldestMs + MINUTE_MS - nowMs;
  }

  start({ rpm }: Limits, nowMs: number): void {
    this.running++;
    if (rpm !== null) this.startedAtMs.push(nowMs);
  }

  end(): void {
    this.running--;
  }
}

/** A place in a queue, and then the right to one attempt. */
export interface Turn {
  /** Resolves when the attempt may start, or when the turn is left before that. */
  ready: Promise<void>;
  leave(): void;
}

interface Waiter {
  model: RoutedModel;
  load: Load;
  admit(): void;
}

/** One provider's queue. The longest waiting goes first, but a busy model holds up no other. */
class ProviderQueue {
  private readonly load = new Load();
  private readonly modelLoads = new Map<string, Load>();
  private readonly waiting = new Set<Waiter>();
  private timer?: NodeJS.Timeout;

  constructor(private readonly clock: Clock) {}

  join(model: RoutedModel): Turn {
    // Models without limits of their own share a load that nothing is checked against.
    const key = isLimited(model.row) ? model.id : "";
    const load = this.modelLoads.get(key) ?? new Load();
    this.modelLoads.set(key, load);
    let resolve = () => {};
    let isRunning = false;
    const ready = new Promise<void>((settle) => (resolve = settle));
    const admit = () => {
      isRunning = true;
      resolve();
    };
    const waiter = { model, load, admit };
    this.waiting.add(waiter);
    this.admit();
    const leave = () => {
      this.waiting.delete(waiter);
      resolve();
      if (!isRunning) return;
      isRunning = false;
      load.end();
      this.load.end();
      this.admit();
    };
    return { ready, leave };
  }

  private admit(): void {
    const nowMs = this.clock.now();
    let soonestMs = Number.POSITIVE_INFINITY;
    for (const waiter of this.waiting) {
      const { model, load } = waiter;
      const providerWaitMs = this.load.waitMs(model.provider.row, nowMs);
      const waitMs = Math.max(providerWaitMs, load.waitMs(model.row, nowMs));
      if (waitMs > 0) {
        soonestMs = Math.min(soonestMs, providerWaitMs || waitMs);
        if (providerWaitMs > 0) break;
        continue;
      }
      this.waiting.delete(waiter);
      this.load.start(model.provider.row, nowMs);
      load.start(model.row, nowMs);
      waiter.admit();
    }
    clearTimeout(this.timer);
    if (Number.isFinite(soonestMs)) this.timer = setTimeout(() => this.admit(), soonestMs).unref();
  }
}

function isLimited({ maxConcurrent, rpm }: Limits): boolean {
  return maxConcurrent !== null || rpm !== null;
}

/** Past `max_concurrent` or `rpm`, calls wait in their lane: a busy model is no reason to pay for another. */
export class Queues {
  private readonly byProvider = new Map<string, ProviderQueue>();

  constructor(private readonly clock: Clock) {}

  /** Undefined when neither the model nor its provider has a limit. */
  join(model: RoutedModel): Turn | undefined {
    if (!isLimited(model.row) && !isLimited(model.provider.row)) return undefined;
    const queue = this.byProvider.get(model.row.provider) ?? new ProviderQueue(this.clock);
    this.byProvider.set(model.row.provider, queue);
    return queue.join(model);
  }
}
