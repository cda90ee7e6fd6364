import { LRUCache } from "lru-cache";
import type { Clock } from "@/common/clock";
import { Problem } from "@/common/errors";

const MAX_FAILURES = 10;
const WINDOW_MS = 5 * 60_000;

/** Limits how often a password may be guessed from one source. */
export class Throttle {
  private readonly windows = new LRUCache<string, { endsAtMs: number; failures: number }>({ max: 50_000 });

  constructor(private readonly clock: Clock) {}

  /** Counts a guess as wrong before it is checked, so that guesses sent at once are limited too. Call the result if it was right. */
  charge(source: string): () => void {
    const nowMs = this.clock.now();
    const open = this.windows.get(source);
    const window = open && open.endsAtMs > nowMs ? open : { endsAtMs: nowMs + WINDOW_MS, failures: 0 };
    if (window.failures >= MAX_FAILURES) {
      const minutes = Math.ceil((window.endsAtMs - nowMs) / 60_000);
      throw new Problem("rate_limited", `Too many wrong passwords. Try again in ${minutes} min.`);
    }
    window.failures++;
    this.windows.set(source, window);
    return () => void window.failures--;
  }
}
