import type { Clock } from "@/common/clock";
import { Problem } from "@/common/errors";
import { Quota } from "./quota";

const MAX_FAILURES = 10;
const WINDOW_MIN = 5;

/** Limits how often a password may be guessed from one source. */
export class Throttle {
  private readonly failures: Quota;

  constructor(clock: Clock) {
    this.failures = new Quota(clock, MAX_FAILURES, WINDOW_MIN * 60_000);
  }

  /** Counts a guess as wrong before it is checked, so that guesses sent at once are limited too. Call the result if it was right. */
  charge(source: string): () => void {
    const { failures } = this;
    if (!failures.take(source))
      throw new Problem(
        "rate_limited",
        `Too many wrong passwords: the limit is ${MAX_FAILURES} in ${WINDOW_MIN} minutes. ${failures.tryAgain(source)}`,
      );
    return () => failures.giveBack(source);
  }
}
