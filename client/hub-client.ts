import type { z } from "zod";
import type * as api from "@/common/hub-api";
import { serverUrl } from "@/common/server-url";
import { describeSize } from "@/common/sizes";
import { MAX_FINISH_BYTES } from "@/common/tasks";
import { HubError } from "./hub-error";
import { hubHeaders } from "./hub-headers";
import type { Claim, ClaimRequest, Finish, Finished, Heartbeat, Progress, Standing } from "./hub-types";
import { requestJson } from "./request-json";

export interface HubOptions {
  /** Default: `LANEKEEPER_URL`, or http://127.0.0.1:4700. */
  url?: string;
  /** A project or agent key. Default: `LANEKEEPER_KEY`. */
  key?: string;
  /** The agent's name under a project key. An agent key has its own. */
  agent?: string;
  /** How long to wait for each answer. Default: 10 s. */
  requestTimeoutMs?: number;
}

/** The hub's API. Each method is one request, and rejects with a `HubError`. */
export class HubClient {
  readonly url: string;
  private readonly timeoutMs: number;
  // Truly private, so that logging a client does not print its key.
  readonly #headers: Record<string, string>;

  constructor({ url, key = process.env.LANEKEEPER_KEY, agent, requestTimeoutMs = 10_000 }: HubOptions = {}) {
    this.#headers = hubHeaders(key, agent);
    this.url = serverUrl(url ? { LANEKEEPER_URL: url } : process.env);
    this.timeoutMs = requestTimeoutMs;
  }

  /** Says that the agent is alive and, with a lease token, renews the lease. */
  heartbeat(heartbeat: Heartbeat = {}): Promise<Standing> {
    const body: z.input<typeof api.heartbeatRequest> = heartbeat;
    return this.request<z.output<typeof api.standingReply>>("heartbeat", body);
  }

  claim(claim: ClaimRequest = {}): Promise<Claim> {
    const body: z.input<typeof api.claimRequest> = claim;
    return this.request<z.output<typeof api.claimReply>>("claim", body);
  }

  progress(progress: Progress): Promise<Standing> {
    const body: z.input<typeof api.progressRequest> = progress;
    return this.request<z.output<typeof api.standingReply>>("progress", body);
  }

  /** Repeating it is harmless. */
  async finish(finish: Finish): Promise<Finished> {
    const body: z.input<typeof api.finishRequest> = finish;
    // The hub hangs up on a large body, which would look like an outage and be tried again for ever.
    if (Buffer.byteLength(JSON.stringify(body)) > MAX_FINISH_BYTES)
      throw new HubError(
        "too_large",
        `A result must be under ${describeSize(MAX_FINISH_BYTES)} of JSON.`,
        413,
      );
    return this.request<z.output<typeof api.finishReply>>("finish", body);
  }

  /** Any other route under `/hub/v1/`: a POST with a body, else a GET. */
  request<Reply>(route: string, body?: unknown): Promise<Reply> {
    const url = new URL(`${this.url}/hub/v1/${route}`);
    return requestJson(url, { headers: this.#headers, body, timeoutMs: this.timeoutMs });
  }
}
