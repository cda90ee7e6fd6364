/** How an iteration went. `held` is waiting, not progress. */
export type IterationOutcome = "work" | "empty" | "error" | "held";

export interface Continuation {
  /** How long to wait before the next iteration. The wait only wakes an agent: the hub decides what it may do. */
  readonly delayMs: number;
  readonly emptyStreak: number;
  readonly errorStreak: number;
}

const FIRST_DELAY_MS = 1000;
const MAX_DELAY_MS = 5000;

export const FRESH_START: Continuation = { delayMs: 0, emptyStreak: 0, errorStreak: 0 };

function backOffMs(streak: number): number {
  return Math.min(MAX_DELAY_MS, FIRST_DELAY_MS * 2 ** streak);
}

/** Work goes on at once. An empty queue and an error each back off 1, 2, 4, 5, 5… s. A hold stays at 5 s. */
export function continueAfter(state: Continuation, outcome: IterationOutcome): Continuation {
  const { emptyStreak, errorStreak } = state;
  switch (outcome) {
    case "work":
      return FRESH_START;
    case "empty":
      return { delayMs: backOffMs(emptyStreak), emptyStreak: emptyStreak + 1, errorStreak: 0 };
    case "error":
      return { delayMs: backOffMs(errorStreak), emptyStreak: 0, errorStreak: errorStreak + 1 };
    case "held":
      return { ...FRESH_START, delayMs: MAX_DELAY_MS };
  }
}
