import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { packagePath } from "@/common/package-root";
import { runCli } from "@/tests/support/cli";
import { testFleet } from "@/tests/support/fleet";
import { onBothDatabases } from "@/tests/support/storage";

const MANIFEST = packagePath("tests", "fixtures", "surface-manifest.json");
const file = {
  executors: { builder: { classes: ["mutate"] } },
  tools: {
    edit: { execution_class: "Mutate", concurrency_safe: false },
    plan: { execution_class: "mutate", preferred_executor: "planner" },
    bare: null,
  },
};

const get = async ({ url, key }, path) =>
  (await fetch(url + path, { headers: { authorization: `Bearer ${key}` } })).json();

onBothDatabases("hints", (dialect) => {
  test("reach agents with classes resolved, and survive an export and an import", async () => {
    const fleet = await testFleet(dialect, {
      file,
      models: { free: { risk: "high", concurrency_safe: true } },
    });
    const { registry, hints } = fleet.api;
    expect((await get(fleet, "/hub/v1/hints")).tools).toMatchObject({
      edit: { preferredExecutor: "builder", executionClass: "mutate", concurrencySafe: false },
      plan: { preferredExecutor: "planner" },
      bare: { preferredExecutor: null },
    });
    const { text } = await registry.export.query();
    expect((await registry.previewImport.mutate({ text })).changes).toEqual([]);
    expect(await hints.check.mutate({ text })).toEqual([]);

    const tools = [
      { id: "bare", set: { risk: "low" } },
      { id: "extra", set: {} },
      { id: "plan", set: null },
    ];
    await registry.edit.mutate({ tools, models: [{ id: "free:m", set: { risk: null } }] });
    expect(await hints.check.mutate({ text })).toEqual([
      { subject: "tool bare", field: "risk", file: null, server: "low" },
      { subject: "tool plan", field: null, file: true, server: false },
      { subject: "tool extra", field: null, file: false, server: true },
      { subject: "free:m", field: "risk", file: "high", server: null },
    ]);
    await expect(
      registry.edit.mutate({ executors: [{ id: "other", set: { classes: ["mutate"] } }] }),
    ).rejects.toThrow("builder takes the class mutate too");
  });

  test("reports add up, and can hold nothing but names and counts", async () => {
    const fleet = await testFleet(dialect, { file });
    const report = async (body) => (await fleet.post("/hub/v1/tool-use", body)).status;
    const tools = ["edit@a", "edit@b", "edit@b", "new"].map((id) => ({ id, calls: 2 }));
    const advice = [{ executor: "builder", outcome: "ignored", count: 3 }];
    expect([await report({ tools, advice }), await report({ tools, advice })]).toEqual([200, 200]);
    expect(await report({ tools: [{ id: "edit", calls: 1, arguments: "x" }] })).toBe(400);
    const listed = (await fleet.api.hints.list.query()).tools.map(
      ({ id, calls, isStored }) => `${id} ${calls} ${isStored}`,
    );
    expect(listed).toEqual(["bare 0 true", "edit 12 true", "new 4 false", "plan 0 true"]);
    const { totals, points } = await fleet.api.hints.advice.query({ range: "1h" });
    expect(totals).toEqual([{ ...advice[0], count: 6 }]);
    expect(points.reduce((sum, { values }) => sum + (values.ignored ?? 0), 0)).toBe(6);
  });
});

test("a manifest imports, and hints check exits 1 with whatever differs from it", async () => {
  const fleet = await testFleet("sqlite", { file });
  const { registry } = fleet.api;
  const text = readFileSync(MANIFEST, "utf8");
  await expect(registry.applyImport.mutate({ text: text.replace('"analyze"', '"think"') })).rejects.toThrow(
    /line \d+: execution_class: .* read, analyze or mutate, not "think"/,
  );
  expect((await registry.applyImport.mutate({ text })).changes).toHaveLength(3);
  expect(await runCli(fleet, ["hints", "check", MANIFEST])).toMatchObject({ exitCode: 0 });
  await registry.edit.mutate({
    tools: [{ id: "list_directory", set: { preferredExecutor: "builder", risk: "low" } }],
  });
  expect(await runCli(fleet, ["hints", "check", MANIFEST])).toMatchObject({
    exitCode: 1,
    stdout: "tool list_directory: executor hint is none in the file, builder on the server",
  });
});

test("executor:NAME tries the models hinted for it, cheapest first, and /v1/models says which they are", async () => {
  const models = { paid: { preferred_executor: "builder" }, free: { execution_class: "mutate" } };
  const fleet = await testFleet("sqlite", { file, models });
  const listed = Object.fromEntries((await get(fleet, "/v1/models")).data.map((model) => [model.id, model]));
  expect(listed).toMatchObject({
    "executor:builder": { lane: "free" },
    "local:m": { lane: "local", preferredExecutor: null, executionPolicy: null },
    "free:m": { lane: "free", preferredExecutor: "builder", executionPolicy: { executionClass: "mutate" } },
    "paid:m": { lane: "paid", preferredExecutor: "builder" },
  });
  const { kept } = await fleet.api.routing.explain.query({ model: "executor:builder", project: "docs" });
  expect(kept.map(({ model }) => model)).toEqual(["free:m", "paid:m"]);
  expect((await fleet.chat({ model: "executor:builder" })).headers.get("x-lanekeeper-model")).toBe("free:m");
  expect((await fleet.chat({ model: "executor:nobody" })).headers.get("x-lanekeeper-error")).toBe(
    "unknown_model",
  );
});
