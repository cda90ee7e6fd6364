import { expect, test } from "vitest";
import { MESSAGES, readText, testFleet } from "@/tests/support/fleet";
import { answers, fails } from "@/tests/support/mock-provider";
import { onBothDatabases } from "@/tests/support/storage";

const header = (response, name) => response.headers.get(`x-lanekeeper-${name}`);

onBothDatabases("ceilings at the gateway", (dialect) => {
  test("the official client gets an answer, plain and streamed, and both are booked", async () => {
    const fleet = await testFleet(dialect, { chain: ["paid:m"] });
    const { completions } = fleet.openai().chat;
    const { data, response } = await completions.create({ model: "main", messages: MESSAGES }).withResponse();
    expect(data.choices[0].message.content).toBe("Hello there");
    expect([header(response, "model"), header(response, "lane"), header(response, "crossings")]).toEqual([
      "paid:m",
      "paid",
      "0",
    ]);
    expect(await readText(completions.create({ model: "main", messages: MESSAGES, stream: true }))).toBe(
      "Hello there",
    );

    const booked = {
      model: "paid:m",
      inputTokens: 12,
      outputTokens: 5,
      costNanos: 22_000n,
      metering: "reported",
      cause: null,
    };
    expect(await fleet.attempts()).toMatchObject([booked, booked]);
    expect(await fleet.calls()).toMatchObject([
      { id: header(response, "call-id"), outcome: "answered", agent: "ada", stream: false },
      { outcome: "answered", stream: true },
    ]);
  });

  test("when a free pin fails under ceiling free, the paid models behind it see no connection", async () => {
    const fleet = await testFleet(dialect, {
      ceiling: "free",
      chain: ["paid:m"],
      settings: { retries: 1, max_wait_s: 0 },
    });
    await fleet.api.projects.setPin.mutate({ project: "docs", chain: "main", model: "free:m" });
    fleet.free.will(fails(503));
    const response = await fleet.chat();
    expect(response.status).toBe(503);
    expect((await response.json()).error.message).toContain(
      'withheld by the ceiling "free", set by the project "docs"',
    );
    expect([fleet.free.requests.length, fleet.paid.connections]).toEqual([2, 0]);
    expect(await fleet.crossings()).toMatchObject([
      {
        outcome: "blocked",
        fromModel: "free:m",
        fromLane: "free",
        toModel: "paid:m",
        toLane: "paid",
        cause: "server_error",
        status: 503,
      },
    ]);
  });

  test("a paid pin is dropped and reported under ceiling free", async () => {
    const fleet = await testFleet(dialect, { ceiling: "free" });
    const response = await fleet.chat({}, { headers: { "x-lanekeeper-pin": "paid:m" } });
    expect([header(response, "model"), header(response, "dropped-pin")]).toEqual(["local:m", "paid:m"]);
    expect(await fleet.calls()).toMatchObject([{ droppedPin: "paid:m" }]);
    expect(fleet.paid.connections).toBe(0);
  });

  test("a chain that the ceiling empties is refused by name, once", async () => {
    const fleet = await testFleet(dialect, { ceiling: "free", chain: ["paid:m"] });
    const error = await fleet
      .openai({ maxRetries: 2 })
      .chat.completions.create({ model: "main", messages: MESSAGES })
      .catch((error) => error);
    expect([error.status, error.code, error.headers.get("x-should-retry")]).toEqual([
      400,
      "cost_lane_ceiling_exceeded",
      "false",
    ]);
    expect(error.message).toContain(
      'Every model in the chain "main" is above the cost lane ceiling "free", set by the project "docs".',
    );
    expect(await fleet.crossings()).toMatchObject([
      { outcome: "blocked", fromModel: null, toModel: "paid:m", cause: "above_ceiling" },
    ]);
    expect(await fleet.calls()).toMatchObject([{ outcome: "refused", cause: "cost_lane_ceiling_exceeded" }]);
  });

  test("a header cannot raise the ceiling, and a misspelt one is an error", async () => {
    const fleet = await testFleet(dialect, { ceiling: "free", chain: ["free:m", "paid:m"] });
    const withCeiling = (lane, model = "main") =>
      fleet.chat({ model }, { headers: { "x-lanekeeper-max-cost-lane": lane } });
    expect(header(await withCeiling("paid", "paid:m"), "error")).toBe("cost_lane_ceiling_exceeded");
    expect(header(await withCeiling("fre"), "error")).toBe("invalid_ceiling");
    expect(header(await withCeiling(""), "error")).toBe("invalid_ceiling");
    expect(header(await withCeiling("Local"), "error")).toBe("cost_lane_ceiling_exceeded");
    expect(fleet.free.connections + fleet.paid.connections).toBe(0);
  });

  test("the server's environment and a key each lower the ceiling", async () => {
    const fleet = await testFleet(dialect, {
      env: { AGENTIC_MAX_COST_LANE: "free", LANEKEEPER_MAX_COST_LANE: "paid" },
    });
    expect(await (await fleet.chat({ model: "paid:m" })).text()).toContain(
      "set by the server's AGENTIC_MAX_COST_LANE",
    );
    const { key } = await fleet.api.keys.create.mutate({ project: "docs", ceiling: "local" });
    expect(
      await (await fleet.chat({ model: "free:m" }, { headers: { authorization: `Bearer ${key}` } })).text(),
    ).toContain("set by this key");
  });

  test("a near miss of a free model's name inherits no lane", async () => {
    const free = (id) => ({ id, provider: "free", cost_lane: "free" });
    const fleet = await testFleet(dialect, {
      ceiling: "free",
      moreModels: [free("free:m-4-1"), free("free:big:free")],
    });
    for (const model of ["free:m-4.1", "free:big", "free:M-4-1"])
      expect(header(await fleet.chat({ model }), "error")).toBe("cost_lane_ceiling_exceeded");
    const bare = await fleet.chat({ model: "m-4.1" });
    expect([header(bare, "error"), await bare.text()]).toEqual([
      "unknown_model",
      expect.stringContaining("Did you mean m-4-1?"),
    ]);
    expect(fleet.free.connections).toBe(0);
  });

  test("a localhost model that is relayed to a cloud is never local", async () => {
    const local = (id) => ({ id, provider: "local", cost_lane: "local" });
    const fleet = await testFleet(dialect, {
      ceiling: "free",
      moreModels: [local("local:glm:cloud"), local("local:big:120b-cloud")],
    });
    await fleet.prisma.model.update({
      where: { id: "local:m" },
      data: { remoteHost: "https://cloud.example" },
    });
    // Any edit of the registry makes routing read that row.
    await fleet.api.registry.edit.mutate({ models: [{ id: "local:m", set: { rpm: 100 } }] });
    await fleet.api.projects.set.mutate({ name: "docs", ceiling: "local" });
    for (const model of ["local:m", "local:glm:cloud", "local:big:120b-cloud"])
      expect(header(await fleet.chat({ model }), "error")).toBe("cost_lane_ceiling_exceeded");
    expect(fleet.local.connections).toBe(0);
  });

  test("/v1/models lists only what the ceiling allows", async () => {
    const fleet = await testFleet(dialect, { ceiling: "free" });
    const { data } = await fleet.openai().models.list();
    expect(data.map(({ id, lane }) => [id, lane])).toEqual([
      ["main", "local"],
      ["free:m", "free"],
      ["local:m", "local"],
    ]);
  });
});

onBothDatabases("crossings", (dialect) => {
  test("a crossing is on disk before the paid attempt is sent, and gets its cost afterwards", async () => {
    const fleet = await testFleet(dialect);
    fleet.local.will(fails(500));
    let onDisk;
    fleet.paid.will(async (...exchange) => {
      onDisk = [
        await fleet.prisma.crossing.count(),
        await fleet.prisma.attempt.count({ where: { lane: "paid" } }),
      ];
      answers()(...exchange);
    });
    const response = await fleet.chat();
    expect([response.status, header(response, "crossings"), onDisk]).toEqual([200, "1", [1, 1]]);
    expect(await fleet.crossings()).toMatchObject([
      {
        outcome: "crossed",
        fromLane: "local",
        toLane: "paid",
        cause: "server_error",
        project: "docs",
        agent: "ada",
        costNanos: 22_000n,
      },
    ]);
    expect(fleet.logs).toContainEqual(
      expect.objectContaining({ level: 40, msg: "lane crossing", toModel: "paid:m" }),
    );
    expect(await fleet.prisma.crossingRollup.findMany()).toMatchObject(
      Array(3).fill({ count: 1, costNanos: 22_000n }),
    );
  });

  test("a crossing is kept when the paid attempt fails too, and a move to a cheaper lane is none", async () => {
    const fleet = await testFleet(dialect, { chain: ["paid:m", "local:m", "free:m"] });
    for (const mock of [fleet.local, fleet.free, fleet.paid]) mock.will(fails(500));
    expect((await fleet.chat()).status).toBe(500);
    expect(await fleet.crossings()).toMatchObject([
      { outcome: "crossed", fromModel: "local:m", toModel: "free:m", costNanos: 0n },
    ]);
  });

  test("an open circuit hides no crossing, and calls return once the model recovers", async () => {
    const fleet = await testFleet(dialect, { settings: { cooldown_s: 600 } });
    fleet.local.will(fails(500));
    for (let call = 0; call < 5; call++) expect(header(await fleet.chat(), "crossings")).toBe("1");
    expect(fleet.local.requests).toHaveLength(3);
    expect((await fleet.crossings()).map(({ cause }) => cause).slice(2)).toEqual([
      "server_error",
      "cooling_down",
      "cooling_down",
    ]);

    fleet.local.will(answers());
    fleet.clock.advance(600_000);
    await fleet.core.events.applyCommitted();
    for (let call = 0; call < 2; call++) expect(header(await fleet.chat(), "model")).toBe("local:m");
  });

  test("skipping a cheaper model for want of a credential is a crossing", async () => {
    const fleet = await testFleet(dialect, {
      chain: ["free:m", "paid:m"],
      providers: { free: { api_key_env: "UNSET_KEY" } },
    });
    await fleet.chat();
    expect(await fleet.crossings()).toMatchObject([
      { outcome: "crossed", fromModel: "free:m", cause: "no_credential" },
    ]);
  });

  test("a free model that reports a charge is booked, and is paid from the next call on", async () => {
    const fleet = await testFleet(dialect, { ceiling: "free", chain: ["free:m"] });
    fleet.free.will(answers("Hi", { prompt_tokens: 1, completion_tokens: 1, cost: 0.00042 }));
    expect((await fleet.chat()).status).toBe(200);
    expect(header(await fleet.chat(), "error")).toBe("cost_lane_ceiling_exceeded");
    expect(await fleet.attempts()).toMatchObject([{ lane: "free", costNanos: 420_000n }]);

    await fleet.api.projects.set.mutate({ name: "docs", ceiling: "paid" });
    await fleet.chat();
    expect((await fleet.crossings()).at(-1)).toMatchObject({
      outcome: "crossed",
      fromLane: "free",
      toLane: "paid",
      cause: "lane_suspended",
    });
  });

  test("twenty calls to a model that serves four queue, and none crosses", async () => {
    const fleet = await testFleet(dialect, { models: { local: { max_concurrent: 4 } } });
    const waiting = [];
    fleet.local.will((...exchange) => {
      if (waiting.push(exchange) === 4) for (const held of waiting.splice(0)) answers()(...held);
    });
    const responses = await Promise.all(Array.from({ length: 20 }, () => fleet.chat()));
    expect(responses.map((response) => header(response, "model"))).toEqual(Array(20).fill("local:m"));
    expect([fleet.local.mostOpen, fleet.paid.connections, await fleet.crossings()]).toEqual([4, 0, []]);
  });

  test("nothing paid is sent while the ledger cannot be written, and nothing is lost", async () => {
    const fleet = await testFleet(dialect);
    await fleet.prisma.$executeRawUnsafe('ALTER TABLE "Attempt" RENAME TO "Away"');
    expect((await fleet.chat({ model: "paid:m" })).status).toBe(503);
    expect((await fleet.chat({ model: "local:m" })).status).toBe(200);
    expect(fleet.paid.connections).toBe(0);

    await fleet.prisma.$executeRawUnsafe('ALTER TABLE "Away" RENAME TO "Attempt"');
    expect(await fleet.attempts()).toMatchObject([{ lane: "local", cause: null }]);
  });
});
