import { StringDecoder } from "node:string_decoder";
import { createParser, type EventSourceParser } from "eventsource-parser";
import type { Failure } from "@/common/causes";
import { MAX_EVENT_CHARS, MAX_HELD_BYTES } from "./limits";
import type { Responder } from "./responder";
import type { Outcome, Receiver, Upstream } from "./upstream";
import type { StreamReader } from "./wires/wire";

/** How long to wait for usage once the answer itself is complete. */
const USAGE_WAIT_S = 2;

export interface StreamOptions {
  /** Hold the answer back until it is complete, so that even a late failure can fail over. */
  isWhole: boolean;
  idleTimeoutS: number;
  /** Called before any of the answer goes to the client. */
  onFirstContent(): void;
  /** Called when no other attempt can follow. */
  onCommit(): void;
}

/** Relays a provider's stream. Nothing reaches the client before the first content, so an early failure is unseen. */
export class StreamReceiver implements Receiver {
  private readonly decoder = new StringDecoder();
  private readonly parser: EventSourceParser;
  private unsent = "";
  private hasBegun = false;
  private sawProgress = false;
  private isTooLarge = false;
  private idleTimer?: NodeJS.Timeout;
  private usageTimer?: NodeJS.Timeout;

  constructor(
    private readonly reader: StreamReader,
    private readonly upstream: Upstream,
    private readonly responder: Responder,
    private readonly options: StreamOptions,
  ) {
    this.parser = createParser({
      maxBufferSize: MAX_EVENT_CHARS,
      onError: (error) => (this.isTooLarge ||= error.type === "max-buffer-size-exceeded"),
      onEvent: (event) => {
        if (reader.error || reader.isOver) return;
        // Pings show that the connection is alive, not that the model is.
        if (event.event !== "ping") this.sawProgress = true;
        this.unsent += reader.read(event);
      },
    });
  }

  data(chunk: Buffer): Outcome | undefined {
    const { reader } = this;
    this.parser.feed(this.decoder.write(chunk));
    if (this.isTooLarge || this.unsent.length > MAX_HELD_BYTES) return this.outcome("reply_too_large");
    if (reader.error || reader.isOver) return this.outcome("empty_reply");
    if (reader.hasContent) this.relay();
    if (reader.isComplete) this.awaitUsage();
    return undefined;
  }

  end(failure?: Failure): Outcome {
    // A provider that closes in good order may leave out the last blank line.
    if (!failure) this.parser.feed("\n\n");
    return this.outcome(failure ?? (this.reader.hasContent ? "connection_lost" : "empty_reply"));
  }

  /** One write for each read from the provider's socket, however many events it held. */
  private relay(): void {
    if (!this.hasBegun) {
      this.hasBegun = true;
      this.idleTimer = this.upstream.failAfter(this.options.idleTimeoutS, "stalled");
      this.options.onFirstContent();
    } else if (this.sawProgress) this.idleTimer?.refresh();
    this.sawProgress = false;
    if (this.options.isWhole || !this.unsent) return;
    if (!this.responder.isCommitted) this.options.onCommit();
    const keepsUp = this.responder.writeStream(this.unsent);
    this.unsent = "";
    if (!keepsUp && !this.reader.isComplete) this.waitForClient();
  }

  /** A pause lets one more chunk through. If that completed the answer, its usage must not wait for the client. */
  private awaitUsage(): void {
    this.usageTimer ??= this.upstream.failAfter(USAGE_WAIT_S, "stalled");
    this.upstream.controller?.resume();
  }

  /** A slow reader slows the provider, and one that stops reading counts as gone. */
  private waitForClient(): void {
    const { upstream, options } = this;
    upstream.controller?.pause();
    upstream.clearDeadline();
    this.responder.whenDrained(options.idleTimeoutS, () => {
      if (this.reader.isComplete) return;
      this.idleTimer = upstream.failAfter(options.idleTimeoutS, "stalled");
      upstream.controller?.resume();
    });
  }

  /** `failure` is what to report if the answer turns out to be incomplete. */
  private outcome(failure: Failure): Outcome {
    const { reader } = this;
    const { usage, openingUsage, outputChars, skippedEvents } = reader;
    if (reader.isComplete && !reader.error) {
      if (!this.hasBegun) this.options.onFirstContent();
      const answer = this.unsent + reader.finish();
      return { answer, didWork: true, usage, openingUsage, outputChars, skippedEvents };
    }
    // What arrived together with the failure still belongs to the part that the client has.
    if (this.responder.isCommitted && this.unsent) this.responder.writeStream(this.unsent);
    const wasTurnedAway = Boolean(reader.error?.status) && !reader.hasContent && !usage;
    const error = reader.error ?? { failure };
    return { error, didWork: !wasTurnedAway, usage, openingUsage, outputChars, skippedEvents };
  }
}
