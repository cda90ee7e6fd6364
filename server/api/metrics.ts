import { Counter, collectDefaultMetrics, Gauge, Registry } from "prom-client";
import { OPEN_STATES } from "@/common/tasks";
import { reasonsNotReady } from "./readiness";
import type { Services } from "./services";

/** Everything is read when it is scraped. No label holds a name that a user chose. */
export function createMetrics(services: Services): Registry {
  const { core, gateway, ledger, policy } = services;
  const { totals } = ledger;
  const registry = new Registry();
  const named = (name: string, help: string) => ({ name: `lanekeeper_${name}`, help, registers: [registry] });

  function counter(
    name: string,
    help: string,
    label: string,
    sums: Record<string, number | bigint>,
    per = 1,
  ) {
    new Counter({
      ...named(`${name}_total`, help),
      labelNames: [label],
      collect() {
        this.reset();
        for (const [key, sum] of Object.entries(sums)) this.inc({ [label]: key }, Number(sum) / per);
      },
    });
  }

  function gauge(name: string, help: string, read: () => number) {
    new Gauge({
      ...named(name, help),
      collect() {
        this.set(read());
      },
    });
  }

  counter("calls", "Calls that have ended.", "outcome", totals.calls);
  counter("crossings", "The gateway's moves to a dearer lane.", "outcome", totals.crossings);
  counter("attempts", "Settled requests to providers.", "lane", totals.attempts);
  counter("failed_attempts", "Attempts that gave no answer.", "cause", totals.failures);
  counter("unpriced_attempts", "Attempts whose cost is unknown.", "lane", totals.unpriced);
  counter("attempt_seconds", "Time spent in attempts.", "lane", totals.attemptMs, 1000);
  counter("input_tokens", "Input tokens, cached ones included.", "lane", totals.inputTokens);
  counter("output_tokens", "Output tokens.", "lane", totals.outputTokens);
  counter("spent_usd", "The cost of settled attempts.", "lane", totals.costNanos, 1e9);
  gauge("ready", "1 while /readyz answers 200.", () => Number(reasonsNotReady(services).length === 0));
  gauge("calls_in_flight", "Calls that this process is serving.", () => gateway.callers.length);
  gauge("policy_revision", "The policy that this process enforces.", () => policy.current.revision);
  gauge("holds", "Standing holds in the fleet.", () => policy.current.holds.length);
  new Gauge({
    ...named("tasks", "The fleet's tasks that are not over."),
    labelNames: ["state"],
    async collect() {
      this.reset();
      // The other figures matter most when the database is away.
      if (!core.events.isCurrent) return;
      for (const state of OPEN_STATES) {
        const count = await core.db.prisma.task.count({ where: { state } }).catch(() => undefined);
        if (count === undefined) return;
        this.set({ state }, count);
      }
    },
  });
  collectDefaultMetrics({ register: registry });
  return registry;
}
