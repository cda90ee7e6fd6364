import type { Tx } from "./types";

/** `registry` counts the revisions of that topic. */
type CounterName = "revision" | "registry" | "event";

/**
 * Takes a counter's next value. Its row stays locked until the transaction ends, so values commit in order and
 * without gaps, which a PostgreSQL sequence does not give. To avoid deadlock, take `revision` before `event`.
 */
export async function nextCount(tx: Tx, name: CounterName): Promise<number> {
  const { value } = await tx.counter.upsert({
    where: { name },
    create: { name, value: 1 },
    update: { value: { increment: 1 } },
  });
  return Number(value);
}

export async function readCount(tx: Tx, name: CounterName): Promise<number> {
  return Number((await tx.counter.findUnique({ where: { name } }))?.value ?? 0);
}
