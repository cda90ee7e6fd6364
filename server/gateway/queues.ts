import type { Clock } from "@/common/clock";
import { Problem } from "@/common/errors";
import type { Caller } from "@/server/access/caller";
import { sharersOf } from "@/server/access/sharers";
import type { RoutedModel } from "@/server/routing/policy";
import { Rotation } from "./rotation";

const MINUTE_MS = 60_000;
/** Of one agent, in one line. */
const MAX_WAITING = 1000;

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

  /** A turn that sent nothing does not count against `rpm`. */
  end(unusedAtMs: number | undefined): void {
    this.running--;
    const index = unusedAtMs === undefined ? -1 : this.startedAtMs.lastIndexOf(unusedAtMs);
    if (index >= 0) this.startedAtMs.splice(index, 1);
  }
}

/** A place in a queue, and then the right to one attempt. */
export interface Turn {
  /** Resolves when the attempt may start, or when the turn is left before that. */
  ready: Promise<void>;
  /** It could not start at once. */
  hasToWait: boolean;
  leave(wasUsed: boolean): void;
}

interface Waiter {
  model: RoutedModel;
  key: string;
  agent: string;
  admit(nowMs: number): void;
}

/** The calls that wait for one model. */
interface Line {
  load: Load;
  waiting: Rotation<Waiter>;
  /** The number of its latest turn among the provider's. */
  lastTurn: number;
}

/** One provider's queue. Its models take turns, and a busy one holds up no other. */
class ProviderQueue {
  private readonly load = new Load();
  private readonly lines = new Map<string, Line>();
  private turns = 0;
  private timer?: NodeJS.Timeout;

  constructor(private readonly clock: Clock) {}

  join(model: RoutedModel, caller: Caller): Turn {
    // Models without limits of their own share a line whose load nothing is checked against.
    const key = isLimited(model.row) ? model.id : "";
    const line = this.lines.get(key) ?? { load: new Load(), waiting: new Rotation<Waiter>(), lastTurn: 0 };
    this.lines.set(key, line);
    const { load, waiting } = line;
    const sharers = sharersOf(caller);
    if (waiting.countOf(sharers) >= MAX_WAITING)
      throw new Problem(
        "rate_limited",
        `An agent is limited to ${MAX_WAITING} calls waiting for ${model.id}. Try again when one has ended.`,
      );
    let resolve = () => {};
    let admittedAtMs: number | undefined;
    const ready = new Promise<void>((settle) => (resolve = settle));
    const admit = (nowMs: number) => {
      admittedAtMs = nowMs;
      resolve();
    };
    const waiter = { model, ...sharers, admit };
    waiting.add(waiter);
    this.admit();
    const leave = (wasUsed: boolean) => {
      waiting.remove(waiter);
      resolve();
      if (admittedAtMs === undefined) return;
      for (const each of [load, this.load]) each.end(wasUsed ? undefined : admittedAtMs);
      admittedAtMs = undefined;
      this.admit();
    };
    return { ready, hasToWait: admittedAtMs === undefined, leave };
  }

  /** Of each line's first call, the one that can start soonest. */
  private next(nowMs: number) {
    const heads = [...this.lines.values()].flatMap((line) => {
      const waiter = line.waiting.head;
      if (!waiter) return [];
      const { row, provider } = waiter.model;
      return {
        line,
        waiter,
        waitMs: Math.max(this.load.waitMs(provider.row, nowMs), line.load.waitMs(row, nowMs)),
      };
    });
    return heads
      .filter(({ waitMs }) => Number.isFinite(waitMs))
      .sort((a, b) => a.waitMs - b.waitMs || a.line.lastTurn - b.line.lastTurn)[0];
  }

  private admit(): void {
    const nowMs = this.clock.now();
    let next = this.next(nowMs);
    for (; next?.waitMs === 0; next = this.next(nowMs)) {
      const { line, waiter } = next;
      line.waiting.serve(waiter);
      line.lastTurn = ++this.turns;
      this.load.start(waiter.model.provider.row, nowMs);
      line.load.start(waiter.model.row, nowMs);
      waiter.admit(nowMs);
    }
    clearTimeout(this.timer);
    if (next) this.timer = setTimeout(() => this.admit(), next.waitMs).unref();
  }
}

function isLimited({ maxConcurrent, rpm }: Limits): boolean {
  return maxConcurrent !== null || rpm !== null;
}

/** Past `max_concurrent` or `rpm`, calls wait in their lane: a busy model is no reason to pay for another. */
export class Queues {
  private readonly byProvider = new Map<string, ProviderQueue>();

  constructor(private readonly clock: Clock) {}

  /** Undefined when neither the model nor its provider has a limit. Throws when the caller has too many waiting. */
  join(model: RoutedModel, caller: Caller): Turn | undefined {
    if (!isLimited(model.row) && !isLimited(model.provider.row)) return undefined;
    const queue = this.byProvider.get(model.row.provider) ?? new ProviderQueue(this.clock);
    this.byProvider.set(model.row.provider, queue);
    return queue.join(model, caller);
  }
}
