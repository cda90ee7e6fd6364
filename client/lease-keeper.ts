import { HEARTBEAT_MS, LEASE_MS } from "@/common/hub-timing";
import { Stopped, type TaskContext } from "./handler";
import type { HubClient } from "./hub-client";
import { isTransient, messageOf } from "./hub-error";
import type { Nudge, Standing } from "./hub-types";
import { pause } from "./patience";

/** How long a handler has to return once it is told to stop. */
export const STOP_WITHIN_MS = 15_000;
/** So that a handler has stopped by the time that the hub could give its task to another. */
export const UNRENEWED_LIMIT_MS = LEASE_MS - STOP_WITHIN_MS;

/** Renews one lease until it is closed, and passes on what the hub says: a nudge, or that the work must stop. */
export class LeaseKeeper {
  readonly context: TaskContext;
  private readonly stopping = new AbortController();
  private readonly closing = new AbortController();
  private readonly nudges = new Map<string, Nudge>();
  private readonly listeners: ((nudge: Nudge) => void)[] = [];
  private watchdog: NodeJS.Timeout | undefined;
  private activity = 0;

  constructor(
    private readonly hub: HubClient,
    private readonly leaseToken: string,
    claimSentAtMs: number,
    private readonly log: (line: string) => void,
  ) {
    this.context = {
      signal: this.stopping.signal,
      leaseToken,
      url: hub.url,
      markActive: () => void this.activity++,
      onNudge: (listener) => {
        this.listeners.push(listener);
        for (const nudge of this.nudges.values()) this.deliver(listener, nudge);
      },
    };
    this.renewedAt(claimSentAtMs);
    void this.keepRenewing();
  }

  stop(code: Stopped["code"], message: string): void {
    this.stopping.abort(new Stopped(code, message));
  }

  close(): void {
    this.closing.abort();
    clearTimeout(this.watchdog);
  }

  /** Acts on the reply to a heartbeat or a progress event. */
  heed({ holds, nudges }: Standing): void {
    const hold = holds.find(({ mode }) => mode === "stop");
    if (hold) this.stop("held", `Held by ${hold.placedBy}: ${hold.reason}`);
    for (const nudge of nudges) {
      if (this.nudges.has(nudge.id)) continue;
      this.nudges.set(nudge.id, nudge);
      this.log(`Nudged by the hub: ${nudge.message}`);
      for (const listener of this.listeners) this.deliver(listener, nudge);
    }
  }

  private deliver(listener: (nudge: Nudge) => void, nudge: Nudge): void {
    Promise.resolve(nudge)
      .then(listener)
      .catch((error) => this.log(`A nudge was not delivered: ${messageOf(error)}`));
  }

  /** Counted from when the request was sent, since the hub may have renewed the lease at once and answered late. */
  private renewedAt(sentAtMs: number): void {
    clearTimeout(this.watchdog);
    this.watchdog = setTimeout(
      () => this.stop("cannot_renew", `The lease could not be renewed for ${UNRENEWED_LIMIT_MS / 1000} s.`),
      Math.max(0, sentAtMs + UNRENEWED_LIMIT_MS - performance.now()),
    );
  }

  private async keepRenewing(): Promise<void> {
    const { signal } = this.closing;
    let reported = 0;
    await pause(HEARTBEAT_MS, signal);
    while (!signal.aborted) {
      const sentAtMs = performance.now();
      const { activity, leaseToken } = this;
      try {
        const standing = await this.hub.heartbeat({ leaseToken, active: activity > reported });
        if (signal.aborted) return;
        reported = activity;
        this.renewedAt(sentAtMs);
        this.heed(standing);
      } catch (error) {
        if (!isTransient(error)) return this.stop("lease_lost", messageOf(error));
      }
      await pause(Math.max(0, sentAtMs + HEARTBEAT_MS - performance.now()), signal);
    }
  }
}
