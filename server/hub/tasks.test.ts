import { expect, test } from "vitest";
import { runCli } from "@/tests/support/cli";
import { testHub } from "@/tests/support/hub";
import { onBothDatabases } from "@/tests/support/storage";

onBothDatabases("tasks", (dialect) => {
  test("one key adds one task, even at once, and other work under that key is refused", async () => {
    const { addTask, prisma } = await testHub(dialect);
    const ids = await Promise.all(Array.from({ length: 10 }, () => addTask({ clientKey: "nightly" })));
    expect(new Set(ids).size).toBe(1);
    await expect(addTask({ clientKey: "nightly", title: "Other" })).rejects.toThrow("has another title");
    expect(await prisma.auditEntry.count({ where: { action: "task.add" } })).toBe(1);
  });

  test("bad input is refused with its cause", async () => {
    const { addTask, api } = await testHub(dialect);
    await expect(addTask({ project: "doc" })).rejects.toThrow('No project is named "doc"');
    await expect(addTask({ ceiling: "fre" })).rejects.toThrow("not a lane");
    await expect(addTask({ input: "a\0b" })).rejects.toThrow("without NUL");
    await expect(addTask({ priority: 1.5 })).rejects.toThrow("whole number");
    await expect(api.tasks.cancel.mutate({ id: "nope" })).rejects.toThrow('No task has the id "nope"');
    const id = await addTask();
    await api.tasks.cancel.mutate({ id });
    await expect(api.tasks.resume.mutate({ id })).rejects.toThrow("is cancelled. Only one that is waiting");
  });

  test("the list pages newest first, and a search takes its text literally", async () => {
    const { addTask, api } = await testHub(dialect);
    const ids = [
      await addTask({ title: "100% Done" }),
      await addTask({ title: "1000 done" }),
      await addTask(),
    ];
    const list = (input) => api.tasks.list.query(input);
    const first = await list({ limit: 2 });
    const rest = await list({ cursor: first.nextCursor });
    expect([...first.items, ...rest.items].map(({ id }) => id)).toEqual(ids.toReversed());
    expect((await list({ search: "0% d" })).items).toMatchObject([{ id: ids[0] }]);
    expect((await list({ search: ids[1], project: "docs", state: "queued" })).items).toMatchObject([
      { id: ids[1] },
    ]);
    expect((await list({ state: "running" })).items).toEqual([]);
  });

  test("a queued task says why it is not being claimed", async () => {
    const { ada, addTask, task, hold, api } = await testHub(dialect);
    const [first, second] = [await addTask(), await addTask()];
    const expectWhy = (id, note) => expect.poll(async () => (await task(id)).note).toBe(note);
    await expectWhy(second, "No worker is online in docs.");
    const { leaseToken } = await ada.claim();
    await expectWhy(second, "Every worker that could take it is busy.");
    await ada.finish({ leaseToken, outcome: "failed" });
    await expectWhy(first, "Backing off after an unsuccessful execution.");
    await expectWhy(second, "In line for an idle worker.");
    await hold({ scope: "agent", agent: "ada" });
    await expectWhy(second, "Every worker that could take it is held.");
    await hold({ scope: "project", project: "docs" });
    await expectWhy(second, "Owner token holds project docs: Wait");
    expect((await api.tasks.throughput.query({})).open).toEqual({ queued: 2 });
  });
});

test("the task command adds, shows, resumes and cancels", async () => {
  const fleet = await testHub("sqlite");
  const run = async (...args) => JSON.parse((await runCli(fleet, ["task", ...args, "--json"])).stdout);
  const { id, ...added } = await run(
    "add",
    "--project",
    "docs",
    "--title",
    "Fix",
    "--input",
    "a b",
    "--priority",
    "-3",
  );
  expect(added).toEqual({ state: "queued", attempts: 0, priority: -3 });
  await fleet.ada.finish({
    leaseToken: (await fleet.ada.claim()).leaseToken,
    outcome: "waiting",
    result: { pr: 7 },
  });
  expect(await run("show", id)).toMatchObject({
    id,
    state: "waiting",
    attempts: 0,
    input: "a b",
    result: { pr: 7 },
  });
  expect((await runCli(fleet, ["task", "show", id])).stdout).toContain("stopped to wait");
  expect((await run("resume", id)).state).toBe("queued");
  expect((await run("cancel", id)).state).toBe("cancelled");
  expect(await runCli(fleet, ["task", "resume", id])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("is cancelled"),
  });
  await expect(fleet.api.tasks.list.query({ project: "doc" })).rejects.toThrow("Did you mean docs?");
});
