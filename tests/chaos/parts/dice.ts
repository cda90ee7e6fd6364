import { hash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";

/** Seeded choices. Each actor forks its own, so that its choices do not depend on how the others interleave. */
export function dice(seed) {
  let thrown = 0;
  const next = () => Number.parseInt(hash("sha256", `${seed}/${thrown++}`).slice(0, 8), 16) / 2 ** 32;
  const between = (least, most) => least + Math.floor(next() * (most - least + 1));
  return {
    between,
    chance: (share) => next() < share,
    pick: (items) => items[between(0, items.length - 1)],
    pause: (leastMs, mostMs) => sleep(between(leastMs, mostMs)),
    fork: (name) => dice(`${seed}/${name}`),
    /** Deals every item once in each round, in a new order. */
    *deck(items) {
      for (;;)
        for (const left = [...items]; left.length > 0; ) yield* left.splice(between(0, left.length - 1), 1);
    },
  };
}
