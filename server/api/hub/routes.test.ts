import { expect, test } from "vitest";
import { hubClient, testHub } from "@/tests/support/hub";
import { fails } from "@/tests/support/mock-provider";
import { onBothDatabases } from "@/tests/support/storage";

const CROSSING = { from_model: "box:s", from_lane: "local", to_model: "cloud:l", to_lane: "Paid" };

onBothDatabases("the hub API", (dialect) => {
  test("an absent body is an empty one, and a nameless project key is always the same agent", async () => {
    const { url, projectKey, api } = await testHub(dialect);
    const nameless = hubClient(url, projectKey);
    expect(await nameless.heartbeat()).toEqual({ status: 200, held: false, holds: [], nudges: [] });
    expect(await nameless.claim()).toEqual({ status: 200, outcome: "empty" });
    await nameless.progress({ phase: "execution_started" });
    const { items } = await api.agents.list.query({ search: "KEY-" });
    expect(items).toMatchObject([
      {
        name: `key-${projectKey.slice(11, 17)}`,
        phase: "execution_started",
        lastHeartbeatAt: expect.any(String),
      },
    ]);
  });

  test("bad input gets an error that names its cause, and changes nothing", async () => {
    const { ada, addTask, task, prisma, api, url } = await testHub(dialect);
    const id = await addTask();
    const { leaseToken } = await ada.claim();
    await api.projects.set.mutate({ name: "other", ceiling: "paid" });
    const stranger = hubClient(url, (await api.keys.create.mutate({ project: "other" })).key);
    const colleague = hubClient(url, (await api.keys.create.mutate({ project: "docs", agent: "bob" })).key);
    const before = await prisma.lease.findMany();
    const done = { leaseToken, outcome: "completed" };

    for (const [reply, status, cause] of [
      [await ada.progress({ leaseToken, phase: "execution_started", thought: "hm" }), 400, '"thought"'],
      [await ada.progress({ leaseToken, phase: "thinking" }), 400, "execution_finished"],
      [await ada.claim({ maxCostLane: "fre" }), 400, '"fre" is not a lane'],
      [await ada.heartbeat("{oops"), 400, "not valid JSON"],
      [await ada.finish({ ...done, result: "x".repeat(300_000) }), 413, "256 KB"],
      [
        await ada.finish({ ...done, result: JSON.parse("[".repeat(99) + "]".repeat(99)) }),
        400,
        "at most 64 deep",
      ],
      [await stranger.finish(done), 403, "another project"],
      [await stranger.heartbeat({ leaseToken }), 403, "another project"],
      [await colleague.progress({ leaseToken, phase: "execution_started" }), 403, "another agent"],
      [await hubClient(url, "lk_agent_unknown").heartbeat(), 401, "unknown or revoked"],
    ])
      expect(reply).toMatchObject({ status, error: { message: expect.stringContaining(cause) } });
    expect(await prisma.lease.findMany()).toEqual(before);
    expect(await prisma.activity.count()).toBe(0);
    expect((await task(id)).state).toBe("running");
  });

  test("a runtime reads its policy: effective lanes, and chains within its ceiling", async () => {
    const { ada, hold } = await testHub(dialect, { ceiling: "free" });
    await hold({ scope: "fleet" });
    const policy = await ada.get("policy");
    expect(policy).toMatchObject({
      ceiling: "free",
      held: true,
      holds: [{ reason: "Wait", mode: "stop" }],
      chains: [{ name: "main", models: ["local:m"], withheld: ["paid:m"] }],
    });
    expect(policy.models[0]).toEqual({
      id: "free:m",
      provider: "free",
      lane: "free",
      status: "active",
      preferredExecutor: null,
    });
  });

  test("reported crossings are kept once for each id, and a move to no dearer lane is refused", async () => {
    const { ada, api } = await testHub(dialect);
    const report = { id: "step-1", lane_crossings: [CROSSING] };
    const replies = await Promise.all([1, 2, 3].map(() => ada.crossings(report)));
    expect(replies.map(({ recorded }) => recorded).sort()).toEqual([0, 0, 1]);
    const level = { id: "step-2", lane_crossings: [CROSSING, { ...CROSSING, to_lane: "local" }] };
    expect((await ada.crossings(level)).error.message).toContain("lane_crossings.1 goes from local to local");
    expect((await api.crossings.list.query({})).items).toMatchObject([
      { fromModel: "box:s", toLane: "paid", cause: "reported", agent: "ada", costUsd: null },
    ]);
    expect((await api.crossings.chart.query({ range: "1h" })).crossed).toBe(1);
  });

  test("a key reads its own call at once, and nobody else's", async () => {
    const { ada, agent, chat, local } = await testHub(dialect);
    local.will(fails(500));
    const path = `calls/${(await chat()).headers.get("x-lanekeeper-call-id")}`;
    expect(await ada.get(path)).toMatchObject({
      attempts: [
        { model: "local:m", cause: "server_error" },
        { model: "paid:m", costUsd: "0.000022" },
      ],
      crossings: [{ outcome: "crossed", fromLane: "local", toLane: "paid" }],
    });
    expect((await agent("bob").get(path)).status).toBe(404);
  });
});

test("the OpenAPI document describes every published hub route, and needs no key", async () => {
  const { url } = await testHub("sqlite");
  const { paths } = await (await fetch(`${url}/hub/v1/openapi.json`)).json();
  expect(Object.keys(paths).sort()).toEqual(
    [
      "calls/{id}",
      "claim",
      "crossings",
      "finish",
      "heartbeat",
      "hints",
      "policy",
      "progress",
      "tool-use",
    ].map((path) => `/hub/v1/${path}`),
  );
  expect(paths["/hub/v1/finish"].post.requestBody.content["application/json"].schema).toMatchObject({
    required: ["leaseToken", "outcome"],
    additionalProperties: false,
  });
});
