/** Time and randomness, injected so that tests can simulate hours in milliseconds. */
export interface Clock {
  /** Milliseconds since the epoch. */
  now(): number;
  /** From 0 up to 1, for jitter. Never for secrets. */
  random(): number;
}

export const systemClock: Clock = { now: Date.now, random: Math.random };
