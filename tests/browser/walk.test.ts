import OpenAI from "openai";
import { test } from "vitest";
import { packagePath } from "@/common/package-root";
import { expect, inBrowser, openPage } from "@/tests/support/browser";
import { MESSAGES, mockProvider, readText } from "@/tests/support/fleet";
import { hubClient } from "@/tests/support/hub";
import { answers, fails, streamsForever } from "@/tests/support/mock-provider";
import { serverProcess } from "@/tests/support/server-process";
import { onBothDatabases } from "@/tests/support/storage";
import * as owner from "./owner-steps";
import { dialog, goTo, press, row } from "./owner-steps";

async function importRegistry(page) {
  await goTo(page, "Registry");
  await page.getByRole("button", { name: "Import", exact: true }).first().click();
  const form = dialog(page, "Import a registry file");
  await form.getByLabel("Registry file").setInputFiles(packagePath("tests/fixtures/walk-registry.yaml"));
  await expect(form).toContainText("4 models: 1 local, 1 free, 2 paid");
  await expect(form.getByRole("listitem").filter({ hasText: "rack:small:8b" })).toContainText(/New.*Local/);
  await form.getByRole("button", { name: /^Apply \d+ changes/ }).click();
  await expect(row(page, "commons:open/medium")).toContainText("Free");
}

/** A second tab that stays on one page. It is never reloaded, so what appears in it has arrived live. */
async function watch(page, path) {
  const tab = await page.context().newPage();
  await tab.goto(path);
  await expect(tab.getByRole("heading", { level: 1 })).toBeVisible();
  return tab;
}

inBrowser("the main job", () => {
  onBothDatabases("from the set-up link to a restart", (dialect) => {
    test("an owner curates lanes, sets a ceiling, sees crossings and holds an agent", async () => {
      const local = await mockProvider(answers("From the rack"));
      const free = await mockProvider();
      const paid = await mockProvider(answers("For a fee"));
      const server = await serverProcess(dialect, { env: { LANEKEEPER_OWNER_TOKEN: undefined } });
      const expectedErrors = [];
      const page = await openPage(server, { expectedErrors });
      await owner.createOwner(page, await server.setupUrl());

      await importRegistry(page);
      await page.getByRole("tab", { name: "Providers" }).click();
      await owner.pointProvider(page, "rack", local.url, { reconfirm: true });
      await owner.pointProvider(page, "commons", free.url, { reconfirm: true });
      await owner.pointProvider(page, "metered", paid.url, { apiKey: "metered-secret" });

      await goTo(page, "Projects");
      await owner.createProject(page, "docs");
      await owner.pinModel(page, "tier-1", "rack:small:8b");
      const key = await owner.createKey(page, "ada");

      const { completions } = new OpenAI({ baseURL: `${server.url}/v1`, apiKey: key, maxRetries: 0 }).chat;
      const call = (fields) => completions.create({ model: "tier-1", messages: MESSAGES, ...fields });
      const answer = async (fields) => (await call(fields)).choices[0].message.content;
      expect(await answer()).toBe("From the rack");
      expect(await readText(call({ stream: true }))).toBe("From the rack");
      expect(await answer({ model: "tier-2" })).toBe("Hello there");

      // Under the free ceiling, a failing local model is no reason to pay.
      const crossings = await watch(page, "/crossings?view=history");
      await expect(crossings.getByText(/^No crossings/).first()).toBeVisible();
      local.will(fails(503));
      await expect(call()).rejects.toMatchObject({ status: 503 });
      expect(paid.connections).toBe(0);
      await expect(row(crossings, "Blocked")).toContainText(/Local.*Paid.*metered:large/);

      await owner.raiseCeiling(page, "metered:large");
      expect(await answer()).toBe("For a fee");
      await expect(row(crossings, "Crossed")).toContainText(/Local.*Paid.*metered:large/);
      await crossings.close();
      await page.keyboard.press("Escape");

      const agents = await watch(page, "/agents");
      const ada = row(agents, "ada");
      const hub = hubClient(server.url, key);
      const heartbeat = ada.getByRole("cell").nth(4).locator("time");
      await expect(ada).toBeVisible();
      await expect(heartbeat).toBeHidden();
      await hub.heartbeat();
      await expect(heartbeat).toBeVisible();
      await hub.progress({ phase: "execution_started" });
      await expect(ada).toContainText(/Working.*Started/);
      await hub.progress({ phase: "execution_finished" });
      await expect(ada).toContainText(/Idle.*Finished/);

      local.will(streamsForever());
      const cut = readText(await call({ stream: true })).catch((error) => error);
      await goTo(page, "Holds");
      expect(local.open).toBe(1);
      await owner.holdAgent(page, "docs", "ada", "It is looping");
      expect((await cut).message).toContain("It is looping");
      await expect.poll(() => local.open).toBe(0);
      await expect(call()).rejects.toMatchObject({ status: 400, code: "held" });
      expect(await hub.heartbeat()).toMatchObject({ held: true });
      await expect(ada).toContainText("Held");

      local.will(answers("Back at work"));
      await press(page, "Release");
      await expect(ada).not.toContainText("Held");
      expect(await answer()).toBe("Back at work");
      await agents.close();

      expectedErrors.push(/ERR_(CONNECTION_|INCOMPLETE_CHUNKED_ENCODING|EMPTY_RESPONSE)/);
      await server.restart();
      await page.reload();
      await expect(row(page, "It is looping")).toBeVisible();
      await goTo(page, "Crossings");
      await expect(row(page, /Blocked|Crossed/)).toHaveText([/Crossed/, /Blocked/]);
      await goTo(page, "Agents");
      await expect(row(page, "ada")).toContainText("Finished");
      // The key, the pin, the raised ceiling and the stored credential all take part in these two calls.
      expect(await answer()).toBe("Back at work");
      local.will(fails(503));
      expect(await answer()).toBe("For a fee");
      expect(paid.requests.at(-1).headers.authorization).toBe("Bearer metered-secret");
    });
  });
});
