import { Problem } from "@/common/errors";

const MAX_BATCH = 500;

/**
 * Serves the requests that arrive together with one call of `serve`, and so with one commit. `serve` answers in
 * order, and refuses a single request with a `Problem` in its place. A batch that fails is not tried again.
 */
export function batched<Request, Reply>(
  serve: (requests: Request[]) => Promise<(Reply | Problem)[]>,
): (request: Request) => Promise<Reply> {
  const waiting: { request: Request; resolve(reply: Reply): void; reject(error: unknown): void }[] = [];
  let isServing = false;

  async function serveAll(): Promise<void> {
    isServing = true;
    while (waiting.length > 0) {
      // Waiting out this turn of the event loop lets every request that is ready join.
      await new Promise(setImmediate);
      const batch = waiting.splice(0, MAX_BATCH);
      try {
        const replies = await serve(batch.map(({ request }) => request));
        for (const [index, reply] of replies.entries())
          reply instanceof Problem ? batch[index]?.reject(reply) : batch[index]?.resolve(reply);
      } catch (error) {
        for (const { reject } of batch) reject(error);
      }
    }
    isServing = false;
  }

  return (request) =>
    new Promise((resolve, reject) => {
      waiting.push({ request, resolve, reject });
      if (!isServing) void serveAll();
    });
}
