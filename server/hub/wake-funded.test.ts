import { expect, test } from "vitest";
import { dayAt } from "@/server/ledger/periods";
import { testHub } from "@/tests/support/hub";
import { answers } from "@/tests/support/mock-provider";
import { onBothDatabases } from "@/tests/support/storage";
import { wakeFunded } from "./wake-funded";

/** Every call costs its worst case, five cents. */
async function nickelHub(dialect) {
  const models = { paid: { price_in: 0, price_out: 50, max_output_tokens: 1000 } };
  const hub = await testHub(dialect, { chain: ["paid:m"], models });
  hub.paid.will(answers("Hi", { prompt_tokens: 0, completion_tokens: 1000 }));
  async function executeOnce(calls) {
    await wakeFunded(hub.core, hub.policy.current.projects, dayAt(hub.clock.now(), "UTC"));
    const { outcome, leaseToken } = await hub.ada.claim({});
    if (!leaseToken) return outcome;
    let answered = 0;
    for (let call = 0; call < calls; call++) if ((await hub.chatAs(leaseToken)).ok) answered++;
    const finished = await hub.ada.finish({ leaseToken, outcome: "failed" });
    expect(await hub.ada.finish({ leaseToken, outcome: "failed" })).toEqual(finished);
    return { answered, attempts: finished.attempts };
  }
  return { ...hub, executeOnce };
}

onBothDatabases("a task and its budgets", (dialect) => {
  test("its own $0.50 stops a hundred five-cent calls after ten, and that uses an attempt", async () => {
    const hub = await nickelHub(dialect);
    const id = await hub.addTask({ budgetUsd: "0.50" });
    expect(await hub.executeOnce(100)).toEqual({ answered: 10, attempts: 1 });
    expect(await hub.task(id)).toMatchObject({ spentUsd: "0.50", budgetUsd: "0.50", ending: "failed" });
  });

  test("a shared one running out uses none, and nobody claims the task until there is room", async () => {
    const hub = await nickelHub(dialect);
    await hub.api.budgets.set.mutate({ project: "docs", budget: { limitUsd: "0.12", per: "day" } });
    const id = await hub.addTask();
    expect(await hub.executeOnce(3)).toEqual({ answered: 2, attempts: 0 });
    expect(await hub.task(id)).toMatchObject({
      whyQueued: "out_of_budget",
      note: expect.stringContaining("$0.05"),
    });
    expect(await hub.executeOnce(3)).toBe("empty");

    hub.clock.advance(86_400_000);
    await hub.api.budgets.set.mutate({ budget: { limitUsd: 0, per: "total" } });
    expect(await hub.executeOnce(3)).toBe("empty");
    await hub.api.tasks.retry.mutate({ id });
    expect(await hub.executeOnce(3)).toEqual({ answered: 0, attempts: 0 });
    await hub.api.budgets.set.mutate({ budget: null });
    expect(await hub.executeOnce(1)).toEqual({ answered: 1, attempts: 1 });
  });
});
