import { readFileSync } from "node:fs";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { packagePath } from "@/common/package-root";
import { testHub } from "./support/hub";
import { answers, fails } from "./support/mock-provider";

test("the Python worker in the docs completes one task and fails another, calling models under their leases", async () => {
  const [, source] = /```python\n(.*?)```/s.exec(readFileSync(packagePath("docs", "hub.md"), "utf8"));
  expect(source.trimEnd().split("\n").length).toBeLessThanOrEqual(30);
  const { url, key, local, addTask, task } = await testHub("sqlite");
  local.will(answers("Fixed"), fails(400));
  const ids = [await addTask({ input: "Fix the naïve links" }), await addTask()];

  const env = { PATH: process.env.PATH, LANEKEEPER_URL: url, LANEKEEPER_KEY: key };
  const worker = execa("python3", ["-I", "-S", "-c", source], {
    env,
    extendEnv: false,
    reject: false,
    stderr: "inherit",
  });
  onTestFinished(async () => {
    worker.kill();
    await worker;
  });
  await expect
    .poll(() => Promise.all(ids.map(task)))
    .toMatchObject([
      { state: "completed", result: { content: "Fixed" }, calls: 1, agent: "ada", noGatewayCall: false },
      { state: "queued", attempts: 1, ending: "failed" },
    ]);
  expect(local.requests[0].json.messages).toEqual([{ role: "user", content: "Fix the naïve links" }]);
});
