import type { Logger } from "pino";
import type { Clock } from "@/common/clock";
import type { Topic } from "@/common/topics";
import { nextCount, readCount } from "@/server/db/counters";
import type { Database } from "@/server/db/database";
import { GroupCommit } from "@/server/db/group-commit";
import type { Tx } from "@/server/db/types";

const POLL_MS = 250;
const ANNOUNCE_MS = 200;
/** A replica that is cut off stops serving within five seconds; the rest is for noticing. */
const TRUSTED_FOR_MS = 4500;

export interface StoredEvent {
  topic: Topic;
  /** The policy revision that it made, if it changed policy. */
  revision: number | null;
  /** Ids that a subscriber must act on, such as the keys that were revoked. */
  subjects: string[];
}

interface Delivery {
  events: StoredEvent[];
  /** Some events were pruned before this process read them: assume that anything changed. */
  missedSome: boolean;
}

/** Awaited, in the order of subscription. When one throws, the same events are delivered again. */
type Subscriber = (delivery: Delivery) => void | Promise<void>;

/** The stored log of what happened. Every replica reads it in order, the one that wrote an event included. */
export class EventLog {
  private readonly subscribers = new Set<Subscriber>();
  private readonly announced: GroupCommit<Set<Topic>>;
  private lastSeq = 0;
  private confirmedAtMs = 0;
  private isFailing = false;
  /** A change is known to be committed, and has not been applied here. */
  private isBehind = false;
  private reading: Promise<unknown> = Promise.resolve();
  private nextRead?: Promise<void>;
  private poller?: NodeJS.Timeout;

  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly log: Logger,
  ) {
    this.announced = new GroupCommit({
      lingerMs: ANNOUNCE_MS,
      empty: () => new Set(),
      write: async (topics) => {
        await db.transaction(async (tx) => {
          for (const topic of topics) await this.append(tx, { topic, revision: null, subjects: [] });
        });
        void this.catchUp();
      },
      onError: (err) => log.debug({ err }, "could not announce activity"),
    });
  }

  async start(): Promise<void> {
    this.lastSeq = await readCount(this.db.prisma, "event");
    this.confirmedAtMs = this.clock.now();
    this.poller = setInterval(() => void this.catchUp(), POLL_MS);
  }

  /** Whether this process can vouch that its policy is the fleet's. If not, it serves no call. */
  get isCurrent(): boolean {
    return (
      !this.isBehind &&
      (!(this.db.isShared || this.isFailing) || this.clock.now() - this.confirmedAtMs < TRUSTED_FOR_MS)
    );
  }

  subscribe(subscriber: Subscriber): () => void {
    this.subscribers.add(subscriber);
    return () => this.subscribers.delete(subscriber);
  }

  /** Make this the transaction's last statement: it holds up every other event until the commit. */
  async append(tx: Tx, event: StoredEvent): Promise<void> {
    const seq = await nextCount(tx, "event");
    await tx.event.create({
      data: { ...event, seq, at: new Date(this.clock.now()), subjects: JSON.stringify(event.subjects) },
    });
  }

  /** Tells open pages that traffic has outdated a topic. However often it is called, it writes five times a second. */
  announce(topic: Topic): void {
    this.announced.open().add(topic);
  }

  /** Resolves once subscribers have acted on every event committed before the call, or `isCurrent` says otherwise. */
  async applyCommitted(): Promise<void> {
    await this.catchUp();
    if (this.isFailing) this.isBehind = true;
  }

  async stop(): Promise<void> {
    clearInterval(this.poller);
    await Promise.allSettled([this.announced.close(), this.reading]);
  }

  private catchUp(): Promise<void> {
    if (!this.nextRead) {
      this.nextRead = this.reading.then(() => {
        this.nextRead = undefined;
        return this.read();
      });
      this.reading = this.nextRead;
    }
    return this.nextRead;
  }

  private async read(): Promise<void> {
    const startedAtMs = this.clock.now();
    try {
      const rows = await this.db.prisma.event.findMany({
        where: { seq: { gt: this.lastSeq } },
        orderBy: { seq: "asc" },
      });
      if (rows.length > 0) {
        const events = rows.map(({ topic, revision, subjects }) => ({
          topic: topic as Topic,
          revision,
          subjects: JSON.parse(subjects) as string[],
        }));
        const lastSeq = Number(rows.at(-1)?.seq);
        const missedSome = lastSeq - this.lastSeq > rows.length;
        for (const subscriber of this.subscribers) await subscriber({ events, missedSome });
        this.lastSeq = lastSeq;
      }
      this.confirmedAtMs = startedAtMs;
      this.isFailing = this.isBehind = false;
    } catch (err) {
      if (!this.isFailing) this.log.error({ err }, "cannot confirm the policy revision");
      this.isFailing = true;
    }
  }
}
