import { writeFileSync } from "node:fs";
import { join } from "node:path";
import OpenAI from "openai";
import { expect, openAsOwner } from "@/tests/support/browser";
import { MESSAGES, mockProvider, readText } from "@/tests/support/fleet";
import { fails } from "@/tests/support/mock-provider";
import { OWNER_TOKEN } from "@/tests/support/server";
import { serverProcess, startProcess } from "@/tests/support/server-process";
import { scratchFolder } from "@/tests/support/storage";

/** With this `lanekeeper` alone: migrate, import, route a call across lanes, restart, and show it on a page. */
export async function doesTheJob(bin) {
  const cwd = scratchFolder();
  const server = await serverProcess("sqlite", { serve: [bin, "serve"], cwd });
  async function lanekeeper(...args) {
    const env = { LANEKEEPER_URL: server.url, LANEKEEPER_TOKEN: OWNER_TOKEN };
    const { stdout, stderr, exitCode } = await startProcess([bin, ...args, "--json"], { env, cwd }).child;
    expect(exitCode, stderr).toBe(0);
    return JSON.parse(stdout);
  }

  const [box, cloud] = [await mockProvider(fails(503)), await mockProvider()];
  const registry = {
    version: 1,
    providers: { box: { base_url: box.url }, cloud: { base_url: cloud.url } },
    models: [
      { id: "box:small", provider: "box", cost_lane: "local" },
      { id: "cloud:large", provider: "cloud", cost_lane: "paid" },
    ],
    chains: { main: { models: ["box:small", "cloud:large"], retries: 0 } },
  };
  writeFileSync(join(cwd, "registry.json"), JSON.stringify(registry));
  await lanekeeper("import", "registry.json", "--apply");
  await lanekeeper("project", "set", "docs", "--ceiling", "paid");
  const { key } = await lanekeeper("key", "create", "--project", "docs", "--agent", "ada");

  const { completions } = new OpenAI({ baseURL: `${server.url}/v1`, apiKey: key }).chat;
  const stream = completions.create({ model: "main", messages: MESSAGES, stream: true });
  expect(await readText(stream)).toBe("Hello there");

  const restarted = await server.restart();
  expect(await lanekeeper("crossings")).toMatchObject([{ outcome: "crossed", toModel: "cloud:large" }]);
  // A script, style sheet or font that the package lacks is an error on the console, which fails the test.
  const page = await openAsOwner(restarted, "/crossings?view=history");
  await expect(page.getByRole("row", { name: /cloud:large/ })).toBeVisible();
  await page.getByRole("link", { name: "Projects" }).click();
  await expect(page.getByRole("row", { name: /docs/ })).toBeVisible();
}
