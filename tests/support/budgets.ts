import { testFleet } from "./fleet";
import { answers } from "./mock-provider";

export const DAY_MS = 86_400_000;

/** A provider's answer that it says cost this much. */
export const charging = (cost) => answers("Hi", { prompt_tokens: 1000, completion_tokens: 100, cost });

/** A clock that stands at `iso` until the test moves it. */
export function clockAt(iso) {
  let nowMs = Date.parse(iso);
  return { now: () => nowMs, random: () => 0, advance: (ms) => (nowMs += ms) };
}

/** `testFleet`, in which a call to `paid:m` costs at worst $0.10, and `spend` makes one that is charged for. */
export async function dimeFleet(dialect, options) {
  const models = { paid: { price_in: 0, price_out: 100, max_output_tokens: 1000 }, ...options?.models };
  const fleet = await testFleet(dialect, { chain: ["paid:m"], ...options, models });
  return {
    ...fleet,
    async spend(usd, body, init) {
      fleet.paid.will(charging(usd));
      const response = await fleet.chat(body, init);
      await fleet.ledger.commit();
      return response;
    },
    async pass(ms) {
      fleet.clock.advance(ms);
      await fleet.core.events.applyCommitted();
    },
  };
}
