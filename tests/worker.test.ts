import { existsSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { isAlive, startBeside } from "./support/beside-agent";
import { testHub } from "./support/hub";
import { fails } from "./support/mock-provider";
import { OWNER_TOKEN, testServer } from "./support/server";
import { onBothDatabases, scratchFolder } from "./support/storage";

async function whenTask({ task }, id, expected) {
  await expect.poll(() => task(id), { timeout: 40_000 }).toMatchObject(expected);
  return task(id);
}

onBothDatabases("lanekeeper worker", (dialect) => {
  test("gives a command its task as data, under its environment's ceiling, and with no credential", async () => {
    const providers = { paid: { api_key_env: "HOUSE_KEY" } };
    const fleet = await testHub(dialect, { chain: ["free:m", "paid:m"], providers, env: { HOUSE_KEY: "k" } });
    fleet.free.will(fails(500));
    const fields = {
      title: "$(touch pwned); `touch pwned`",
      input: `'"; touch pwned\n${"é".repeat(60_000)}`,
    };
    const id = await fleet.addTask(fields);
    const names = `ANTHROPIC_API_KEY OPENAI_API_KEY GEMINI_API_KEY GITHUB_TOKEN OPENROUTER_API_KEY AZURE_OPENAI_API_KEY
      AZURE_FOUNDRY_API_KEY CLAUDE_CODE_OAUTH_TOKEN GROQ_API_KEY HOUSE_KEY LANEKEEPER_SECRET LANEKEEPER_DATABASE_URL`;
    const env = {
      ...Object.fromEntries(names.split(/\s+/).map((name) => [name, "sk-withheld"])),
      ...{ LANEKEEPER_TOKEN: OWNER_TOKEN, COPIED_TOKEN: OWNER_TOKEN, COPIED_KEY: `Bearer ${fleet.key}` },
      ...{ AGENTIC_MAX_COST_LANE: "free", LANEKEEPER_MAX_COST_LANE: "paid", EDITOR: "vi" },
    };
    const script = `let text = ""; for await (const part of process.stdin.setEncoding("utf8")) text += part;
      giveResult({ task: JSON.parse(text), env, status: (await chat()).status });`;
    const worker = startBeside(fleet, ["worker"], script, { env });

    const { result } = await whenTask(fleet, id, { state: "completed", attempts: 1, calls: 1 });
    expect(result).toMatchObject({ task: { id, ...fields }, status: 500 });
    expect(result.env).toMatchObject({
      ...{ EDITOR: "vi", LANEKEEPER_TASK_TITLE: fields.title, ANTHROPIC_BASE_URL: fleet.url },
      ANTHROPIC_AUTH_TOKEN: expect.stringMatching(/^lk_lease_/),
    });
    for (const secret of ["sk-withheld", OWNER_TOKEN, fleet.key])
      expect(JSON.stringify(result.env)).not.toContain(secret);
    expect(fleet.paid.connections).toBe(0);
    expect(existsSync(join(worker.folder, "pwned"))).toBe(false);
    expect(await fleet.prisma.activity.findMany({ orderBy: { id: "asc" } })).toMatchObject([
      { kind: "execution_started" },
      { kind: "execution_finished", exitCode: 0 },
    ]);
    expect((await worker.stop()).exitCode).toBe(0);
  });

  test("runs several tasks at once in folders of their own, and ends each as its command says", async () => {
    const fleet = await testHub(dialect);
    const [waits, fails, talks, floods] = await Promise.all(
      ["waits", "fails", "talks", "floods"].map((title) => fleet.addTask({ title })),
    );
    const script = `const { title, lastResult } = readTask();
      if (title === "fails") process.exit(3);
      if (title === "talks") fs.writeFileSync(env.LANEKEEPER_RESULT_FILE, "\\uFEFFAll done\\r\\n");
      else if (title === "floods") giveResult("x".repeat(300_000));
      else if (lastResult) giveResult({ lastResult, cwd: process.cwd(), notes: fs.readFileSync("notes", "utf8") });
      else { fs.writeFileSync("notes", "kept"); giveResult({ pull: 12 }); process.exit(75); }`;
    const env = { LANEKEEPER_KEY: fleet.projectKey };
    const { folder } = startBeside(fleet, ["worker", "--count", "3", "--name", "Zoë 作家"], script, { env });

    await whenTask(fleet, waits, { state: "waiting", attempts: 0 });
    await fleet.api.tasks.resume.mutate({ id: waits });
    const cwd = join(realpathSync(folder), "lanekeeper-tasks", waits);
    await whenTask(fleet, waits, {
      state: "completed",
      result: { lastResult: { pull: 12 }, cwd, notes: "kept" },
    });
    await whenTask(fleet, fails, { attempts: 1, result: { error: "The command exited with status 3." } });
    await whenTask(fleet, talks, {
      state: "completed",
      result: "All done",
      agent: expect.stringMatching(/^Zoë 作家-\d$/),
    });
    const { result } = await whenTask(fleet, floods, { ending: "failed" });
    expect(readFileSync(/ in (.+)\.$/.exec(result.error)[1])).toHaveLength(300_002);
  });

  test("stops its command for a hold, and keeps a result while the hub restarts", async () => {
    const fleet = await testHub(dialect);
    const id = await fleet.addTask();
    const script = `console.log((fs.existsSync("ran") ? "again " : "pid ") + process.pid); fs.writeFileSync("ran", "");
      setInterval(() => fs.existsSync("go") && (giveResult("survived"), process.exit(0)), 20);`;
    const worker = startBeside(fleet, ["worker"], script);
    const first = await worker.printed(/pid (\d+)\n/);
    const hold = await fleet.hold({ scope: "fleet" });
    await expect.poll(() => isAlive(first), { timeout: 40_000 }).toBe(false);
    await whenTask(fleet, id, { state: "queued", attempts: 0 });
    await fleet.api.holds.release.mutate({ id: hold.id });

    const second = await worker.printed(/again (\d+)\n/);
    await fleet.close();
    writeFileSync(join(worker.folder, "go"), "");
    await expect.poll(() => isAlive(second)).toBe(false);
    await testServer(dialect, { storage: fleet.storage, port: Number(new URL(fleet.url).port) });
    await whenTask(fleet, id, { state: "completed", attempts: 1, result: "survived" });
  });
});

describe("lanekeeper worker", () => {
  test.runIf(process.platform === "linux")(
    "leaves no process behind, asks before it kills, and gives the task back",
    async () => {
      const fleet = await testHub("sqlite");
      const ids = [
        await fleet.addTask({ title: "leaves", priority: 1 }),
        await fleet.addTask({ title: "stays" }),
      ];
      const script = `const start = (code, detached) => new Promise((resolve) => {
        const child = spawn(process.execPath, ["-e", code + "; console.log(); setTimeout(() => {}, 120000)"], { detached });
        child.stdout.once("data", () => resolve(child.pid));
      });
      if (readTask().title === "leaves") { giveResult([await start("", false), await start("", true)]); process.exit(0); }
      process.on("SIGTERM", () => { console.log("cleaned up"); process.exit(0); });
      console.log("stubborn " + await start("process.on('SIGTERM', () => {})", true));`;
      const worker = startBeside(fleet, ["worker"], script);
      const { result: orphans } = await whenTask(fleet, ids[0], { state: "completed" });
      expect(orphans.map(isAlive)).toEqual([false, false]);

      const stubborn = await worker.printed(/stubborn (\d+)\n/);
      worker.child.kill("SIGINT");
      expect(await worker.child).toMatchObject({
        exitCode: 0,
        stdout: expect.stringContaining("cleaned up"),
      });
      expect(isAlive(stubborn)).toBe(false);
      expect(await fleet.task(ids[1])).toMatchObject({ state: "queued", attempts: 0, ending: "given_back" });
    },
  );

  test("fails a task that passes its timeout, and takes its command with it when it is killed", async () => {
    const fleet = await testHub("sqlite");
    const id = await fleet.addTask();
    const impatient = startBeside(fleet, ["worker", "--timeout", "1s"], "stayAlive()");
    await whenTask(fleet, id, { ending: "failed", attempts: 1, result: { error: "Timed out after 1 s." } });
    await impatient.stop();

    await fleet.addTask();
    const worker = startBeside(fleet, ["worker"], `console.log("pid " + process.pid); stayAlive()`);
    const pid = await worker.printed(/pid (\d+)\n/);
    await worker.stop("SIGKILL");
    await expect.poll(() => isAlive(pid)).toBe(false);
  });

  test("writes the hub's nudge to a file, and reports output as a sign of work", async () => {
    const fleet = await testHub("sqlite");
    const id = await fleet.addTask();
    const script = `fs.writeFileSync(env.HOME + "/started", "");
      fs.watch(env.LANEKEEPER_NUDGE_FILE, () => console.log(fs.readFileSync(env.LANEKEEPER_NUDGE_FILE, "utf8")));`;
    const worker = startBeside(fleet, ["worker"], script);
    await expect.poll(() => existsSync(join(worker.folder, "started"))).toBe(true);
    // The worker's own heartbeats come by the real clock.
    const renew = () => fleet.prisma.lease.updateMany({ data: { renewedAt: new Date(fleet.clock.now()) } });
    await fleet.pass(16 * 60_000, renew);
    expect(JSON.parse(await worker.printed(/^(\{.*\})$/m))).toMatchObject({
      taskId: id,
      message: expect.stringContaining("Nudge 1"),
    });
    await whenTask(fleet, id, { state: "running", isStalled: false });
  });

  test("stops with the cause, and uses no attempt, when its command or its settings cannot work", async () => {
    const fleet = await testHub("sqlite");
    const ids = [await fleet.addTask(), await fleet.addTask()];
    const folder = scratchFolder();
    writeFileSync(join(folder, "orphan"), "#!/no/such/interpreter\n", { mode: 0o755 });
    for (const [args, options, cause] of [
      [[], { command: ["no-such-program"] }, 'Cannot start "no-such-program": it is not on the PATH'],
      [[], { command: ["./agent.mjs"] }, "not an executable file"],
      [[], { command: ["./orphan"], folder }, 'Cannot start "./orphan"'],
      [[], { command: ["sh", "-c", "no-such-program"] }, "status 127"],
      [[], { env: { AGENTIC_MAX_COST_LANE: "fre" } }, '"fre", which is not a lane'],
      [[], { env: { LANEKEEPER_KEY: "lk_agent_unknown" } }, "unknown or revoked"],
      [["--own-login"], { env: { AGENTIC_MAX_COST_LANE: "free" } }, "own login is paid for"],
    ])
      expect(await startBeside(fleet, ["worker", ...args], "", options).child).toMatchObject({
        exitCode: 1,
        stderr: expect.stringContaining(cause),
      });
    for (const id of ids) expect(await fleet.task(id)).toMatchObject({ state: "queued", attempts: 0 });
  });

  test("with --own-login waits for the ceiling paid, and leaves the harness only its login", async () => {
    const fleet = await testHub("sqlite", { ceiling: "free" });
    const id = await fleet.addTask();
    const env = { CLAUDE_CODE_OAUTH_TOKEN: "login", ANTHROPIC_API_KEY: "metered" };
    const worker = startBeside(fleet, ["worker", "--own-login"], "giveResult(env)", { env });
    await worker.printed(/(claims only under the ceiling paid)/);
    await fleet.api.projects.set.mutate({ name: "docs", ceiling: "paid" });
    const { result } = await whenTask(fleet, id, { state: "completed", ownLogin: true });
    expect(Object.keys(result).filter((name) => /^(CLAUDE|ANTHROPIC|OPENAI|CODEX)/.test(name))).toEqual([
      "CLAUDE_CODE_OAUTH_TOKEN",
    ]);
  });
});
