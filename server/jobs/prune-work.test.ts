import { expect, test } from "vitest";
import { raiseNotices } from "@/server/alerts/raise-notices";
import { newId } from "@/server/db/ids";
import { testHub } from "@/tests/support/hub";
import { mcpRequest } from "@/tests/support/mcp";
import { onBothDatabases } from "@/tests/support/storage";
import { DAY_MS } from "./prune";
import { pruneWork } from "./prune-work";

const pruneNow = ({ core }) => pruneWork(core, new AbortController().signal);
const column = async (table, name) => (await table.findMany()).map((row) => row[name]).sort();
const delegate = ({ url }, key, objective) =>
  mcpRequest(url, key, "tools/call", { name: "lanekeeper_delegate", arguments: { objective } });

onBothDatabases("pruning work", (dialect) => {
  test("finished tasks and runs go after a year, unless something depends on them, and totals stay", async () => {
    const fleet = await testHub(dialect);
    const { api, prisma, clock, ada } = fleet;
    async function work(title, outcome, fields, during = fleet.chatAs) {
      const id = await fleet.addTask({ title, priority: 1, ...fields });
      const { leaseToken } = await ada.claim();
      await during(leaseToken);
      await ada.finish({ leaseToken, outcome });
      return id;
    }
    const done = await work("done", "completed", {}, (token) => fleet.chatAs(token, { model: "paid:m" }));
    await work("keyed", "completed", { clientKey: "issue-1" });
    await work("waiting", "waiting");
    await work("parent", "completed", {}, (token) => delegate(fleet, token, "heir"));
    const held = await fleet.addTask({ title: "held" });
    await fleet.hold({ scope: "task", taskId: held });
    await api.tasks.cancel.mutate({ id: held });
    const late = await fleet.addTask({ title: "cancelled late" });
    const model = await prisma.task.findUnique({ where: { id: done } });
    const copies = Array.from({ length: 250 }, () => ({ ...model, id: newId(clock.now()) }));
    await prisma.task.createMany({ data: copies });
    for (const program of ["plain", "delegating"]) {
      const run = await api.runs.start.mutate({ project: "docs", program, budgetUsd: "1" });
      await (program === "plain" ? fleet.chatAs(run.key) : delegate(fleet, run.key, "run's heir"));
      const headers = { authorization: `Bearer ${run.controlToken}` };
      expect((await fleet.post("/hub/v1/runs/finish", {}, { headers })).status).toBe(200);
    }
    await fleet.ledger.commit();
    const TOTALS = [
      "spend",
      "spender",
      "spendRollup",
      "agentRollup",
      "executionRollup",
      "auditEntry",
      "hold",
    ];
    const totals = () => Promise.all(TOTALS.map((table) => prisma[table].findMany()));

    clock.advance(364 * DAY_MS);
    await api.tasks.cancel.mutate({ id: late });
    const before = await totals();
    await pruneNow(fleet);
    expect([await prisma.task.count(), await prisma.run.count()]).toEqual([258, 2]);

    clock.advance(2 * DAY_MS);
    await Promise.all([pruneNow(fleet), pruneNow(fleet)]);
    const kept = ["cancelled late", "heir", "held", "keyed", "parent", "run's heir", "waiting"];
    expect(await column(prisma.task, "title")).toEqual(kept);
    expect(await column(prisma.run, "program")).toEqual(["delegating"]);
    const left = ["lease", "leaseUsage", "runTally", "runUsage"].map((table) => prisma[table].count());
    expect(await Promise.all(left)).toEqual([3, 2, 0, 0]);
    expect(await totals()).toEqual(before);
  });

  test("a silent agent goes unless something names it, and an alert once it cannot be raised again", async () => {
    const fleet = await testHub(dialect, { ceiling: "local" });
    const { api, prisma, clock, core, policy, watchdog } = fleet;
    for (const name of ["gone", "held", "pinned", "back"])
      await fleet.agent(name).progress({ phase: "execution_started" });
    await fleet.hold({ scope: "agent", project: "docs", agent: "held" });
    await api.projects.setPin.mutate({ project: "docs", agent: "pinned", chain: "main", model: "local:m" });
    for (const model of ["paid:m", "free:m"]) await fleet.chat({ model });
    await fleet.ledger.commit();
    await raiseNotices(core, policy.current, watchdog.alerts);
    const { id } = await prisma.incident.findFirst({ where: { toModel: "free:m" } });
    await api.crossings.acknowledge.mutate({ ids: [id] });

    clock.advance(89 * DAY_MS);
    await core.events.applyCommitted();
    await fleet.agent("back").progress({ phase: "execution_started" });
    clock.advance(2 * DAY_MS);
    await pruneNow(fleet);
    expect(await column(prisma.agent, "name")).toEqual(["ada", "back", "held", "pinned"]);
    const alerted = async () =>
      (await prisma.alert.findMany({ where: { kind: "incident_opened" } })).map(({ model }) => model).sort();
    expect(await alerted()).toEqual(["free:m", "paid:m"]);

    clock.advance(300 * DAY_MS);
    await pruneNow(fleet);
    expect(await alerted()).toEqual(["paid:m"]);
  });
});
