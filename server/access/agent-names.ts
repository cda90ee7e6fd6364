import { LRUCache } from "lru-cache";
import type { Clock } from "@/common/clock";
import { Problem } from "@/common/errors";
import { agentNameSchema } from "@/common/schemas";
import type { Grant } from "./key-cache";
import { Quota } from "./quota";
import { keyOf } from "./sharers";

const MAX_NEW_A_DAY = 20_000;

/** The names that holders of a shared key give themselves. Each becomes a row, so a key may bring only so many. */
export class AgentNames {
  private readonly known = new LRUCache<string, true>({ maxSize: 100_000, sizeCalculation: () => 1 });
  private readonly newNames: Quota;

  constructor(clock: Clock) {
    this.newNames = new Quota(clock, MAX_NEW_A_DAY, 86_400_000);
  }

  read(grant: Grant, header: string | string[] | undefined): string | null {
    if (!header) return null;
    const key = keyOf(grant);
    const text = String(header);
    // Node reads a header as Latin-1, and clients send UTF-8.
    const decoded = /[\x80-\xff]/.test(text) ? Buffer.from(text, "latin1").toString() : text;
    if (this.known.get(`${key}\n${decoded}`)) return decoded;

    const { success, data: name, error } = agentNameSchema.safeParse(decoded);
    if (!success) throw new Problem("invalid", `x-lanekeeper-agent: ${error.issues[0]?.message}`);
    if (!this.known.has(`${key}\n${name}`) && !this.newNames.take(key))
      throw new Problem(
        "rate_limited",
        `A key is limited to ${MAX_NEW_A_DAY} new agent names a day. Keep to one x-lanekeeper-agent for each agent.`,
      );
    this.known.set(`${key}\n${name}`, true);
    return name;
  }
}
