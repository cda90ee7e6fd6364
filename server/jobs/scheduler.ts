import type { Logger } from "pino";

/** Periodic work. Every replica runs it, so running it twice, or twice at once, must do no harm. */
export interface Job {
  name: string;
  /** The rest between the end of one run and the start of the next. */
  everyMs: number;
  /** `stopping` fires at shutdown, which waits for the run. */
  run(stopping: AbortSignal): Promise<void>;
}

export class Scheduler {
  private readonly timers = new Map<Job, NodeJS.Timeout>();
  private readonly runs = new Map<Job, Promise<void>>();
  private readonly stopping = new AbortController();

  constructor(
    jobs: readonly Job[],
    private readonly log: Logger,
  ) {
    for (const job of jobs) this.schedule(job, false);
  }

  /** Resolves once the runs under way have ended. */
  async stop(): Promise<void> {
    this.stopping.abort();
    for (const timer of this.timers.values()) clearTimeout(timer);
    await Promise.all(this.runs.values());
  }

  private schedule(job: Job, isFailing: boolean): void {
    if (this.stopping.signal.aborted) return;
    this.timers.set(
      job,
      setTimeout(() => this.runs.set(job, this.run(job, isFailing)), job.everyMs),
    );
  }

  private async run(job: Job, wasFailing: boolean): Promise<void> {
    try {
      await job.run(this.stopping.signal);
      this.schedule(job, false);
    } catch (err) {
      // One line for each outage, not one for each run.
      if (!wasFailing)
        this.log.error({ err, job: job.name }, "a periodic job failed, and will be tried again");
      this.schedule(job, true);
    }
  }
}
