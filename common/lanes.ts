/** Cheapest first. */
export const LANES = ["local", "free", "paid"] as const;
export type Lane = (typeof LANES)[number];

const RANK: Record<Lane, number> = { local: 0, free: 1, paid: 2 };

export function isDearer(lane: Lane, than: Lane): boolean {
  return RANK[lane] > RANK[than];
}

/** Reads a lane as people type it. Anything else is `undefined`: a misspelling never becomes a default. */
export function parseLane(text: string): Lane | undefined {
  const word = text.trim().toLowerCase();
  return LANES.find((lane) => lane === word);
}

/** The lower of two ceilings, either of which may be unset. */
export function lowerLane(one: Lane | undefined, other: Lane | undefined): Lane | undefined {
  return one && other && isDearer(one, other) ? other : (one ?? other);
}
