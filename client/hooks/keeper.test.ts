import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { isAlive } from "@/tests/support/beside-agent";
import { event, testHooks } from "@/tests/support/hooks";
import { BUILT_CLI } from "@/tests/support/server-process";

const SLOW = { timeout: 30_000 };

test("between hooks the lease is renewed, and when the harness dies the task goes back", async () => {
  const { addTask, task, env, state, tap } = await testHooks();
  const id = await addTask();
  // Through a shell that ends with the hook, as a harness runs it.
  const script = `
    require("node:child_process").spawnSync("sh", ["-c", '"$@"; true', "sh", ...process.argv.slice(1)], { stdio: "inherit" });
    setTimeout(() => {}, 60_000);`;
  const harness = execa(process.execPath, ["-e", script, ...BUILT_CLI, "hook", "codex", "--work"], {
    env: { PATH: process.env.PATH, ...env },
    extendEnv: false,
    input: JSON.stringify(event("Stop")),
    reject: false,
  });
  onTestFinished(() => void harness.kill());
  const renewals = () => tap.sent.filter((request) => /heartbeat.*leaseToken.*"active":false/.test(request));
  await expect.poll(renewals, SLOW).not.toEqual([]);
  await expect.poll(() => state().task.renewedAtMs - state().lastEnd.answeredAtMs).toBeGreaterThan(0);
  harness.kill("SIGKILL");
  await expect.poll(() => task(id), SLOW).toMatchObject({ state: "queued", attempts: 0 });
  await expect.poll(() => isAlive(state().keeperPid), SLOW).toBe(false);
});

test("a result that found the hub away is sent when it is back", async () => {
  const { hook, addTask, task, tap } = await testHooks();
  const id = await addTask();
  await hook("codex --work", event("Stop"));
  tap.fault = (response) => response.destroy();
  const last = event("Stop", { stop_hook_active: true, last_assistant_message: "TASK completed: toast" });
  expect(await hook("codex --work", last)).toEqual({
    systemMessage: expect.stringContaining("No Lanekeeper server"),
  });
  tap.fault = undefined;
  await expect.poll(() => task(id), SLOW).toMatchObject({ state: "completed" });
  expect(tap.sent.join()).toContain('"result":"toast"');
});
