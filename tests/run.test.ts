import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "smol-toml";
import { expect, test } from "vitest";
import { packagePath } from "@/common/package-root";
import { startBeside } from "./support/beside-agent";
import { hubClient, testHub } from "./support/hub";
import { answers, fails, streamsForever } from "./support/mock-provider";
import { person, withToken } from "./support/people";
import { OWNER_TOKEN, testServer } from "./support/server";
import { onBothDatabases, onPostgresql, scratchFolder } from "./support/storage";

async function run(fleet, args, script, options) {
  const { child, folder } = startBeside(
    fleet,
    ["run", "--receipt", "receipt.json", ...args],
    script,
    options,
  );
  const ended = await child;
  return { ...ended, receipt: () => JSON.parse(readFileSync(join(folder, "receipt.json"), "utf8")) };
}

const post = (url, token, route, body = {}) =>
  fetch(`${url}/hub/v1/${route}`, {
    method: "POST",
    headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
    body: JSON.stringify(body),
  }).then((response) => response.json());

onBothDatabases("lanekeeper run", (dialect) => {
  test("under ceiling free spends nothing, proves it, and leaves a dead key", async () => {
    const fleet = await testHub(dialect, {
      chain: ["free:m", "paid:m"],
      providers: { local: { wires: ["messages"] } },
    });
    fleet.free.will(answers(), answers(), fails(500));
    const script = `const { OpenAI } = await import(${JSON.stringify(packagePath("node_modules/openai/index.mjs"))});
      const ask = () => new OpenAI({ maxRetries: 0 }).chat.completions.create({ model: "main", messages: [{ role: "user", content: "Hi" }] });
      await ask(); await ask(); await ask().catch(() => {}); await chat("paid:m");
      const { Anthropic } = await import(${JSON.stringify(packagePath("node_modules/@anthropic-ai/sdk/index.mjs"))});
      await new Anthropic().messages.create({ model: "local:m", max_tokens: 9, messages: [{ role: "user", content: "Hi" }] });
      console.log(JSON.stringify(env)); process.exitCode = 7;`;
    const env = { OPENAI_API_KEY: "sk-withheld", ANTHROPIC_API_KEY: "sk-withheld" };
    const { exitCode, stdout, stderr, receipt } = await run(fleet, ["--ceiling", "Free"], script, { env });

    expect(exitCode).toBe(7);
    expect(fleet.paid.connections).toBe(0);
    expect(receipt()).toMatchObject({
      ...{ calls: { local: 1, free: 2, paid: 0 }, spentUsd: "0.00", crossed: 0, blocked: 2, unanswered: 2 },
      ...{ verified: true, ceiling: "free", agent: "ada", exitCode: 7, unsettled: 0 },
      models: [
        { model: "free:m", calls: 2, attempts: 3, inputTokens: 24, outputTokens: 10 },
        { model: "local:m", calls: 1 },
      ],
    });
    expect(stderr).toMatch(/free:m +free +2 +3 .*\$0\.00[\s\S]*covers calls through the gateway/);
    expect((await fleet.api.runs.list.query({})).items).toEqual([receipt()]);
    expect(stdout).not.toMatch(/sk-withheld|lk_agent|lk_control/);
    expect((await fleet.chatAs(JSON.parse(stdout).OPENAI_API_KEY)).status).toBe(401);
    const audit = await fleet.prisma.auditEntry.findMany({ where: { subject: `run ${receipt().id}` } });
    expect(audit.map(({ action }) => action).sort()).toEqual(["run.finish", "run.start"]);
  });

  test("counts every call of its own to the nano-dollar, with one that it cuts, and nobody else's", async () => {
    const fleet = await testHub(dialect, { chain: ["local:m", "paid:m"], settings: { cooldown_s: 0 } });
    fleet.local.will(fails(500));
    fleet.free.will(streamsForever());
    await fleet.chat();
    const script = `await Promise.all(Array.from({ length: 20 }, () => chat()));
      await chat("free:m", { stream: true }); process.exit(0);`;
    const env = { LANEKEEPER_KEY: "", LANEKEEPER_TOKEN: OWNER_TOKEN };
    const { receipt } = await run(fleet, ["--project", "docs"], script, { env });
    // 12 tokens at $1 and 5 at $2 a million, 20 times.
    expect(receipt()).toMatchObject({
      calls: { paid: 20 },
      spentUsd: "0.00044",
      crossed: 20,
      unanswered: 1,
      unsettled: 0,
    });
  });

  test("stops spending at its own budget, and goes on with free models", async () => {
    const fleet = await testHub(dialect, {
      models: { paid: { price_in: 0, price_out: 10_000, max_output_tokens: 5 } },
    });
    const script = `const replies = await Promise.all(Array.from({ length: 30 }, () => chat("paid:m")));
      console.log(replies.filter((reply) => reply.headers.get("x-lanekeeper-error") === "budget_exhausted").length);
      await chat("free:m");`;
    const { stdout, receipt } = await run(fleet, ["--budget", "$0.50"], script);
    expect(receipt()).toMatchObject({ budgetUsd: "0.50", spentUsd: "0.50", calls: { paid: 10, free: 1 } });
    expect([stdout, fleet.paid.requests.length]).toEqual(["20", 10]);
    expect((await run(fleet, ["--budget", "0"], script)).receipt().calls).toEqual({
      local: 0,
      free: 1,
      paid: 0,
    });
  });

  test("has a key that is no looser than its creator, makes no other, and ends with its creator", async () => {
    const fleet = await testHub(dialect);
    const { api, url, chatAs } = fleet;
    const parent = await api.keys.create.mutate({ project: "docs", agent: "bob", ceiling: "local" });
    const start = (token) => post(url, token, "runs", { program: "x", ceiling: "paid" });
    const refusal = async (token, model) =>
      (await chatAs(token, { model })).headers.get("x-lanekeeper-error");
    const { key, ceiling } = await start(parent.key);
    expect([ceiling, await refusal(key, "paid:m")]).toEqual(["local", "cost_lane_ceiling_exceeded"]);
    expect((await start(key)).error.code).toBe("forbidden");
    expect((await hubClient(url, key).claim()).status).toBe(403);
    expect((await post(url, key, "runs/renew")).error.code).toBe("unauthorized");

    const hold = await fleet.hold({ scope: "agent", project: "docs", agent: "bob" });
    expect([await refusal(key, "main"), (await start(parent.key)).error.code]).toEqual(["held", "held"]);
    await api.holds.release.mutate({ id: hold.id });

    const owner = await withToken(fleet, await person(fleet, "owner"));
    const byPerson = await owner.api.runs.start.mutate({ project: "docs", program: "x" });
    const byAda = await start(fleet.key);
    for (const [token, revoke] of [
      [key, () => api.keys.revoke.mutate({ id: parent.id })],
      [byPerson.key, () => api.tokens.revoke.mutate({ id: owner.id })],
      [byAda.key, () => api.runs.revoke.mutate({ id: byAda.id })],
    ]) {
      expect(await refusal(token, "main")).toBeNull();
      fleet.local.will(streamsForever(), answers());
      const stream = await chatAs(token, { stream: true });
      await revoke();
      expect(await stream.text()).toContain("revoked");
      expect(await refusal(token, "main")).toBe("unauthorized");
    }
  });

  test("has a key that expires a minute after it was last renewed", async () => {
    const fleet = await testHub(dialect);
    const start = () => post(fleet.url, fleet.key, "runs", { program: "x" });
    const [killed, living] = [await start(), await start()];
    expect((await fleet.chatAs(killed.key)).status).toBe(200);
    await fleet.pass(75_000, () => post(fleet.url, living.controlToken, "runs/renew"));
    expect([(await fleet.chatAs(killed.key)).status, (await fleet.chatAs(living.key)).status]).toEqual([
      401, 200,
    ]);
    expect(await post(fleet.url, killed.controlToken, "runs/finish")).toMatchObject({
      ending: "expired",
      calls: { local: 1 },
    });
  });
});

onPostgresql("a run's receipt", (dialect) => {
  test("has the calls that another replica served, or is still serving", async () => {
    const fleet = await testHub(dialect);
    const other = await testServer(dialect, { storage: fleet.storage });
    const { key, controlToken } = await post(fleet.url, fleet.key, "runs", { program: "x" });
    const there = { url: other.url, headers: { authorization: `Bearer ${key}` } };
    fleet.free.will(streamsForever());
    await fleet.chat({ model: "free:m", stream: true }, there);
    await fleet.chat({ model: "paid:m" }, there);
    const receipt = await post(fleet.url, controlToken, "runs/finish");
    expect(receipt).toMatchObject({ spentUsd: "0.000022", unanswered: 1, unsettled: 0 });
  });
});

test("a run passes on input and signals, renews its key, and without a call is unverified", async () => {
  const fleet = await testHub("sqlite");
  const env = { AGENTIC_MAX_COST_LANE: "local" };
  const script = `process.stdin.pipe(process.stdout); stayAlive();`;
  const running = startBeside(fleet, ["run", "--ceiling", "paid"], script, { env, stdin: "pipe" });
  running.child.stdin.end("echoed\n");
  await running.printed(/(echoed)/);
  const { renewedAt } = await fleet.prisma.run.findFirst();
  await expect.poll(() => fleet.prisma.run.count({ where: { renewedAt: { gt: renewedAt } } })).toBe(1);
  running.child.kill("SIGINT");
  expect(await running.child).toMatchObject({
    exitCode: 130,
    stdout: "echoed",
    stderr: expect.stringMatching(/ceiling local[\s\S]*unverified/),
  });
});

test("Codex keeps its settings and history in a run, but neither its login nor its provider", async () => {
  const fleet = await testHub("sqlite");
  const folder = scratchFolder();
  mkdirSync(join(folder, ".codex", "sessions"), { recursive: true });
  writeFileSync(join(folder, ".codex", "auth.json"), "{}");
  const own =
    '\uFEFFmodel = "coder"\r\nmodel_provider = "openai"\r\n[profiles.fast]\r\nmodel_provider = "azure"\r\n';
  writeFileSync(join(folder, ".codex", "config.toml"), own);
  const script = `process.chdir(env.CODEX_HOME); fs.writeFileSync("sessions/new", "kept");
    console.log(JSON.stringify([fs.readdirSync("."), fs.readFileSync("config.toml", "utf8")]));`;
  const [files, settings] = JSON.parse((await run(fleet, [], script, { folder })).stdout);
  expect(files).toEqual(["config.toml", "sessions"]);
  expect(parse(settings)).toEqual({
    ...{ model: "coder", model_provider: "lanekeeper", profiles: { fast: {} } },
    model_providers: {
      lanekeeper: expect.objectContaining({ base_url: `${fleet.url}/v1`, wire_api: "responses" }),
    },
  });
  expect(readFileSync(join(folder, ".codex", "sessions", "new"), "utf8")).toBe("kept");
});

test("a run that cannot be what was asked for never starts its command", async () => {
  const fleet = await testHub("sqlite");
  for (const [args, options, exitCode, cause] of [
    [["--ceiling", "fre"], {}, 1, "not a lane"],
    [[], { env: { LANEKEEPER_MAX_COST_LANE: "fre" } }, 1, "not a lane"],
    [["--budget", "-1"], {}, 1, "budget must be US dollars"],
    [["--project", "other"], {}, 1, 'for the project "docs"'],
    [["--receipt", "no/such/folder.json"], {}, 1, "no/such/folder.json"],
    [[], { env: { LANEKEEPER_KEY: "", LANEKEEPER_TOKEN: OWNER_TOKEN } }, 1, "pass --project"],
    [[], { command: ["no-such-program"] }, 127, "not on the PATH"],
  ])
    expect(await run(fleet, args, "console.log('ran')", options)).toMatchObject({
      exitCode,
      stdout: "",
      stderr: expect.stringContaining(cause),
    });
  expect(await fleet.prisma.run.count()).toBe(0);
});
