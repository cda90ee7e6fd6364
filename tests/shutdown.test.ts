import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { freePort } from "@/scripts/free-port.mjs";
import { findStorage } from "@/server/config";
import { Database } from "@/server/db/database";
import { MESSAGES, readText, testFleet } from "./support/fleet";
import { testHub } from "./support/hub";
import { streamsForever, streamsUntil } from "./support/mock-provider";
import { testServer } from "./support/server";
import { BUILT_CLI, serverProcess, startProcess } from "./support/server-process";
import { onBothDatabases, scratchFolder } from "./support/storage";

const NEVER = new Promise(() => {});

/** Resolves once the stream has begun. `ended` is its text, or its error. */
async function startStream(fleet, model, options) {
  const request = { model, messages: MESSAGES, stream: true };
  const stream = await fleet.openai(options).chat.completions.create(request);
  return { ended: readText(stream).catch((error) => error) };
}

async function storedCalls(dialect, { storage }) {
  return (await testServer(dialect, { storage })).prisma.call.findMany({ orderBy: { id: "asc" } });
}

onBothDatabases("a shutdown", (dialect) => {
  test("refuses new work, lets a stream and a task finish, and still obeys a hold", async () => {
    const fleet = await testHub(dialect);
    let finishAnswer;
    fleet.paid.will(streamsUntil(new Promise((resolve) => (finishAnswer = resolve))));
    fleet.local.will(streamsForever());
    const bob = await fleet.api.keys.create.mutate({ project: "docs", agent: "bob" });
    await Promise.all([fleet.addTask(), fleet.addTask()]);
    const { leaseToken } = await fleet.ada.claim();
    const kept = await startStream(fleet, "paid:m");
    const held = await startStream(fleet, "local:m", { apiKey: bob.key });

    const closed = fleet.close(NEVER);
    const ready = await fetch(`${fleet.url}/readyz`);
    expect([ready.status, await ready.json()]).toEqual([503, { ok: false, reasons: ["stopping"] }]);
    expect((await fetch(`${fleet.url}/healthz`)).status).toBe(200);
    const refused = await fleet.chat();
    expect([refused.status, refused.headers.get("retry-after")]).toEqual([503, "1"]);
    expect(refused.headers.has("x-should-retry")).toBe(false);
    expect(await fleet.ada.claim()).toMatchObject({ status: 503, error: { code: "unavailable" } });
    expect((await fleet.ada.finish({ leaseToken, outcome: "completed" })).status).toBe(200);
    await fleet.hold({ scope: "agent", project: "docs", agent: "bob" });
    expect((await held.ended).message).toContain("placed a hold");

    finishAnswer();
    expect(await kept.ended).toBe("nearly done");
    await closed;
    expect(await storedCalls(dialect, fleet)).toMatchObject([{ outcome: "answered" }, { cause: "held" }]);
  });
});

test.for([
  ["the end of the grace period", "1", () => {}],
  ["a second signal", "3600", ({ child }) => child.kill("SIGINT")],
])("%s cuts a stream with an error, and the ledger has it", async ([, graceS, hurry]) => {
  const fleet = await testFleet("sqlite", { start: serverProcess, args: ["--grace", graceS] });
  fleet.paid.will(streamsForever());
  const { ended } = await startStream(fleet, "paid:m");
  const exit = fleet.stop();
  await fleet.printed(/"calls":(1),/);
  // A signal that comes within a second of the last is taken for its echo.
  await new Promise((resolve) => setTimeout(resolve, 1500));
  hurry(fleet);
  expect((await ended).message).toContain("The server is stopping");
  expect((await exit).exitCode).toBe(0);
  expect(await storedCalls("sqlite", fleet)).toMatchObject([{ outcome: "cut", cause: "unavailable" }]);
});

test("a closed terminal lets a paid call finish", async () => {
  const fleet = await testFleet("sqlite", { start: serverProcess });
  let finishAnswer;
  fleet.paid.will(streamsUntil(new Promise((resolve) => (finishAnswer = resolve))));
  const { ended } = await startStream(fleet, "paid:m");
  const exit = fleet.stop("SIGHUP");
  await fleet.printed(/"calls":(1),/);
  finishAnswer();
  expect([await ended, (await exit).exitCode]).toEqual(["nearly done", 0]);
});

test.skipIf(!existsSync("/dev/full"))(
  "a log that cannot be written does not keep it from exiting",
  async () => {
    const [port, data] = [await freePort(), scratchFolder()];
    const serve = [...BUILT_CLI, "serve", "--port", String(port), "--data", data];
    const { stop } = startProcess(["sh", "-c", 'exec "$@" > /dev/full', "sh", ...serve]);
    await expect
      .poll(() => fetch(`http://127.0.0.1:${port}/readyz`), { timeout: 45_000 })
      .toMatchObject({ ok: true });
    expect((await stop()).exitCode).toBe(0);
  },
);

test("a server that stops with calls that it could not write says so, and exits with 1", async () => {
  const fleet = await testFleet("sqlite", { start: serverProcess });
  const db = await Database.open(findStorage(fleet.storage.data, {}).database, "visitor");
  await db.prisma.$executeRaw`ALTER TABLE "Attempt" RENAME TO "Away"`.finally(() => db.close());
  expect((await fleet.chat()).status).toBe(200);
  expect(await fleet.stop()).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("could not be written to the ledger"),
  });
});

test("calls are served while nobody reads the log, and every line is there after the exit", async () => {
  const fleet = await testFleet("sqlite", { start: serverProcess, ceiling: "free" });
  const move = { from_model: "a".repeat(200), from_lane: "free", to_model: "b".repeat(200), to_lane: "paid" };
  const { stdout } = fleet.child;
  const { _handle: pipe } = stdout;
  pipe.readStop();
  // Some megabytes: far more than a pipe holds.
  for (let id = 0; id < 200; id++) {
    const body = { id: `report-${id}`, lane_crossings: Array(20).fill(move) };
    expect((await fleet.post("/hub/v1/crossings", body)).status).toBe(200);
  }
  expect((await fleet.chat()).status).toBe(200);
  expect(fleet.output()).not.toContain("lane crossing");
  const exit = fleet.stop();
  await expect.poll(() => fetch(`${fleet.url}/healthz`).catch(() => "closed")).toBe("closed");
  pipe.readStart();

  expect((await exit).exitCode).toBe(0);
  const lines = fleet
    .output()
    .split("\n")
    .filter((line) => line.startsWith("{"))
    .map((line) => JSON.parse(line));
  expect(lines.filter(({ level, msg }) => level === "warn" && msg === "lane crossing")).toHaveLength(4000);
  expect(lines.at(-1).msg).toBe("stopped");
});
