const RETRY_MS = 1000;
const MAX_GATHER_MS = 5;

export interface Batches<Batch> {
  /** How long a write that nobody waits for may stay in memory. */
  lingerMs: number;
  empty(): Batch;
  write(batch: Batch): Promise<void>;
  onError(error: unknown): void;
}

/**
 * Gathers many small writes into one transaction at a time.
 * A batch that fails is kept and written again, before any later one.
 */
export class GroupCommit<Batch> {
  private batch?: Batch;
  private additions = 0;
  private failed?: Batch;
  private timer?: NodeJS.Timeout;
  private running: Promise<unknown> = Promise.resolve();
  private next?: Promise<void>;

  constructor(private readonly batches: Batches<Batch>) {}

  /** Whether the last write failed. */
  get isFailing(): boolean {
    return this.failed !== undefined;
  }

  /** The batch to add to. It rides the next commit. */
  open(): Batch {
    this.additions++;
    this.timer ??= this.commitAfter(this.batches.lingerMs);
    this.batch ??= this.batches.empty();
    return this.batch;
  }

  /** Resolves once everything added so far is on disk. Callers that arrive together share a commit. */
  now(): Promise<void> {
    if (!this.next) {
      this.next = this.running.then(() => this.gather()).then(() => this.commit());
      this.running = this.next.catch(this.batches.onError);
    }
    return this.next;
  }

  async close(): Promise<void> {
    await this.now().finally(() => clearTimeout(this.timer));
  }

  /** A commit costs much the same whatever it holds, so it waits for as long as each turn of the event loop adds to it. */
  private async gather(): Promise<void> {
    const untilMs = performance.now() + MAX_GATHER_MS;
    let seen: number;
    do {
      seen = this.additions;
      await new Promise(setImmediate);
    } while (this.additions > seen && performance.now() < untilMs);
  }

  private commitAfter(delayMs: number): NodeJS.Timeout {
    return setTimeout(() => void this.now(), delayMs).unref();
  }

  private async commit(): Promise<void> {
    try {
      if (this.failed) await this.write(this.failed);
    } finally {
      // No sooner: a caller that arrives during the retry adds to the batch below, and must hear how that one went.
      this.next = undefined;
    }
    clearTimeout(this.timer);
    this.timer = undefined;
    const batch = this.batch;
    this.batch = undefined;
    if (batch) await this.write(batch);
  }

  private async write(batch: Batch): Promise<void> {
    try {
      await this.batches.write(batch);
      this.failed = undefined;
    } catch (error) {
      this.failed = batch;
      clearTimeout(this.timer);
      this.timer = this.commitAfter(RETRY_MS);
      throw error;
    }
  }
}
