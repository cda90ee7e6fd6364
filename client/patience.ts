import { continueAfter, FRESH_START } from "./continuation";
import { isTransient } from "./hub-error";

/** Calls `listener` when the signal aborts, or at once if it has. Returns a function that stops listening. */
export function onAbort(signal: AbortSignal | undefined, listener: () => void): () => void {
  if (signal?.aborted) listener();
  else signal?.addEventListener("abort", listener, { once: true });
  return () => signal?.removeEventListener("abort", listener);
}

/** Resolves after the delay, or as soon as the signal aborts. */
export async function pause(delayMs: number, signal?: AbortSignal): Promise<void> {
  let stopListening = () => {};
  let timer: NodeJS.Timeout | undefined;
  await new Promise<void>((resolve) => {
    timer = setTimeout(resolve, delayMs);
    stopListening = onAbort(signal, resolve);
  });
  clearTimeout(timer);
  stopListening();
}

/** Repeats a request while the hub is away. Once the signal has aborted, it tries one last time. */
export async function untilItLands<Reply>(send: () => Promise<Reply>, signal?: AbortSignal): Promise<Reply> {
  for (let state = FRESH_START; ; ) {
    try {
      return await send();
    } catch (error) {
      if (!isTransient(error) || signal?.aborted) throw error;
      state = continueAfter(state, "error");
      await pause(state.delayMs, signal);
    }
  }
}
