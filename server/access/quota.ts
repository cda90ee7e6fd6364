import { LRUCache } from "lru-cache";
import type { Clock } from "@/common/clock";

/** How much each source may use in a window of time, which opens at its first use. Each process counts for itself. */
export class Quota {
  private readonly windows = new LRUCache<string, { endsAtMs: number; used: number }>({ max: 20_000 });

  constructor(
    private readonly clock: Clock,
    private readonly limit: number,
    private readonly windowMs: number,
  ) {}

  /** False, with nothing taken, when too little is left. */
  take(source: string, amount = 1): boolean {
    const nowMs = this.clock.now();
    const open = this.windows.get(source);
    const window = open && open.endsAtMs > nowMs ? open : { endsAtMs: nowMs + this.windowMs, used: 0 };
    if (window !== open) this.windows.set(source, window);
    if (window.used + amount > this.limit) return false;
    window.used += amount;
    return true;
  }

  giveBack(source: string, amount = 1): void {
    const window = this.windows.get(source);
    if (window) window.used = Math.max(0, window.used - amount);
  }

  /** For a source that has just been refused. */
  tryAgain(source: string): string {
    const waitMs = (this.windows.get(source)?.endsAtMs ?? 0) - this.clock.now();
    return `Try again in ${Math.max(1, Math.ceil(waitMs / 60_000))} min.`;
  }
}
