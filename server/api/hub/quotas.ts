import type { Clock } from "@/common/clock";
import { HourlyQuota } from "@/server/access/hourly-quota";

/** Everything that a key can add to the database without a model's or a person's help. */
export function hubQuotas(clock: Clock) {
  return {
    progress: new HourlyQuota(clock, 3600, "progress events"),
    runs: new HourlyQuota(clock, 3600, "requests for a run"),
    handoffs: new HourlyQuota(clock, 300, "requests for a hand-off"),
    crossings: new HourlyQuota(clock, 10_000, "reported crossings"),
    advice: new HourlyQuota(clock, 100_000, "counts of advice"),
  };
}

export type HubQuotas = ReturnType<typeof hubQuotas>;
