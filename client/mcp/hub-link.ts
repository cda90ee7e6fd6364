import { addUse, isEmpty, NO_USE } from "@/client/hints/tool-use";
import { HubClient } from "@/client/hub-client";
import { isTransient, messageOf } from "@/client/hub-error";
import { findKey } from "@/client/hub-headers";
import { type HintSheet, NO_HINTS, type ToolUse } from "@/common/hints/tools";

const SYNC_EVERY_MS = 10_000;
/** The longest that a list of tools, or an exit, waits for the hub. */
const PATIENCE_MS = 3000;

/** Fetches hints and sends counts in the background. Nothing that the hub does or fails to do is an error here. */
export class HubLink {
  hints: HintSheet = NO_HINTS;
  private unreported: ToolUse = NO_USE;
  private isAway = false;
  /** Settles once the first hints are in, or could not be had. */
  readonly started: Promise<void>;

  constructor(
    private readonly agent: string | undefined,
    private readonly log: (line: string) => void,
  ) {
    this.started = this.fetchHints();
    setInterval(() => Promise.all([this.fetchHints(), this.report()]), SYNC_EVERY_MS).unref();
  }

  /** Waits for the latest hints, unless the hub was away when last asked. */
  async refresh(): Promise<void> {
    await this.started;
    if (!this.isAway) await this.fetchHints();
  }

  count(use: ToolUse): void {
    this.unreported = addUse(this.unreported, use);
  }

  async report(): Promise<void> {
    const use = this.unreported;
    if (isEmpty(use)) return;
    this.unreported = NO_USE;
    await this.request("tool-use", use).catch((error) => isTransient(error) && this.count(use));
  }

  private async fetchHints(): Promise<void> {
    try {
      this.hints = await this.request<HintSheet>("hints");
      this.isAway = false;
    } catch (error) {
      if (!this.isAway) this.log(`${messageOf(error)} Tools work as usual, with the hints last seen.`);
      this.isAway = true;
    }
  }

  private async request<Reply>(route: string, body?: unknown): Promise<Reply> {
    const options = { key: findKey(process.env), agent: this.agent, requestTimeoutMs: PATIENCE_MS };
    return new HubClient(options).request<Reply>(route, body);
  }
}
