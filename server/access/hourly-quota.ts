import type { Clock } from "@/common/clock";
import { Problem } from "@/common/errors";
import type { Caller } from "./caller";
import { Quota } from "./quota";
import { sharersOf } from "./sharers";

const HOUR_MS = 3_600_000;
/** One noisy agent leaves most of a shared key's quota to the others, and making up names gains it little. */
const AGENTS_TO_A_KEY = 10;

/** How many rows of some kind an agent may cause in an hour. */
export class HourlyQuota {
  private readonly agents: Quota;
  private readonly keys: Quota;

  constructor(
    clock: Clock,
    private readonly limit: number,
    private readonly what: string,
  ) {
    this.agents = new Quota(clock, limit, HOUR_MS);
    this.keys = new Quota(clock, limit * AGENTS_TO_A_KEY, HOUR_MS);
  }

  /** Takes from the quota, or says why it cannot. An agent has the limit once for each `kind`. */
  objection(caller: Caller, amount = 1, kind = ""): string | undefined {
    const { agents, keys, limit, what } = this;
    const sharers = sharersOf(caller);
    const agent = sharers.agent + (kind && `\n${kind}`);
    if (!agents.take(agent, amount))
      return `An agent is limited to ${limit} ${what} an hour. ${agents.tryAgain(agent)}`;
    if (keys.take(sharers.key, amount)) return undefined;
    agents.giveBack(agent, amount);
    return `A key is limited to ${limit * AGENTS_TO_A_KEY} ${what} an hour. ${keys.tryAgain(sharers.key)}`;
  }

  charge(caller: Caller, amount = 1): void {
    const objection = this.objection(caller, amount);
    if (objection) throw new Problem("rate_limited", objection);
  }
}
