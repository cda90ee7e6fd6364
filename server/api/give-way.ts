import { setTimeout as sleep } from "node:timers/promises";

const REST_PER_WORK = 2;

/** Passes a long download on, using at most a third of the time for as long as the gateway has calls to serve. */
export async function* givingWay<Piece>(
  gateway: { isBusy: boolean },
  pieces: AsyncIterable<Piece>,
): AsyncGenerator<Piece> {
  let startMs = performance.now();
  for await (const piece of pieces) {
    const workMs = performance.now() - startMs;
    yield piece;
    if (gateway.isBusy) await sleep(workMs * REST_PER_WORK);
    startMs = performance.now();
  }
}
