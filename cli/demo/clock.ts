import { setTimeout } from "node:timers/promises";
import type { Clock } from "@/common/clock";

/** Starts in the past, where a wait takes no time, and is the real time once it has caught up. */
export class DemoClock implements Clock {
  readonly random = Math.random;

  constructor(private behindMs: number) {}

  get isInPast(): boolean {
    return this.behindMs > 0;
  }

  now(): number {
    return Date.now() - this.behindMs;
  }

  async wait(ms: number): Promise<void> {
    if (this.isInPast) this.behindMs = Math.max(0, this.behindMs - ms);
    else await setTimeout(ms, undefined, { ref: false });
  }
}
