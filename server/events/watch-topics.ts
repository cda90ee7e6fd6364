import { TOPICS, type Topic } from "@/common/topics";
import type { EventLog } from "./event-log";

/**
 * Yields every topic once, since the watcher may have been away, and then the topics that change. What changes
 * while the watcher is busy is merged, so a slow one costs no memory.
 */
export async function* watchTopics(
  events: EventLog,
  signal: AbortSignal | undefined,
): AsyncGenerator<Topic[]> {
  const changed = new Set<Topic>(TOPICS);
  let wake = () => {};
  const unsubscribe = events.subscribe((delivery) => {
    for (const topic of delivery.missedSome ? TOPICS : delivery.events.map((event) => event.topic))
      changed.add(topic);
    wake();
  });
  const onAbort = () => wake();
  signal?.addEventListener("abort", onAbort);
  try {
    while (!signal?.aborted) {
      const topics = [...changed];
      changed.clear();
      if (topics.length > 0) yield topics;
      else await new Promise<void>((resolve) => (wake = resolve));
    }
  } finally {
    unsubscribe();
    // Node keeps a combined signal, and with it the whole request, for as long as it has a listener.
    signal?.removeEventListener("abort", onAbort);
  }
}
