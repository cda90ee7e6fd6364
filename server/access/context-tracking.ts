let running = 0;

/**
 * better-auth keeps a request's state in `AsyncLocalStorage`. Before Node 24, one that is switched on makes every
 * promise and timer in the process dearer, and a gateway call by a tenth. So they are on only while it is at work.
 */
export async function withContextTracking<Result>(work: () => Promise<Result>): Promise<Result> {
  const context = await import("@better-auth/core/context");
  const storages = await Promise.all([
    context.getRequestStateAsyncLocalStorage(),
    context.getCurrentAuthContextAsyncLocalStorage(),
    context.getCurrentDBAdapterAsyncLocalStorage(),
  ]);
  running++;
  try {
    return await work();
  } finally {
    if (--running === 0) for (const storage of storages) storage.disable();
  }
}
