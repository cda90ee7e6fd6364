import { readdirSync } from "node:fs";
import axe from "axe-core";
import { test } from "vitest";
import { agentHref, budgetHref, pageHref } from "@/common/links";
import { packagePath } from "@/common/package-root";
import { offerReset } from "@/server/access/people/reset-password";
import { timeOfId } from "@/server/db/ids";
import { expect, inBrowser, openAsOwner, openPage, PHONE } from "@/tests/support/browser";
import { hubClient, testHub } from "@/tests/support/hub";
import { mcpRequest } from "@/tests/support/mcp";
import { fails } from "@/tests/support/mock-provider";
import { clientWith, linkToken, PASSWORD, person, signIn } from "@/tests/support/people";
import { testServer } from "@/tests/support/server";
import { serverProcess } from "@/tests/support/server-process";
import { press } from "./owner-steps";

const PATHS = readdirSync(packagePath("app", "(dashboard)"), { recursive: true })
  .filter((file) => /^[^[]*page\.tsx$/.test(file))
  .map((file) => `/${file.replace(/\/?page\.tsx$/, "")}`);

const ODD = `<u>R&D</u> "it's" 🚀 مرحبا ${"W".repeat(40)}`;
/** A model's id is printable ASCII without spaces. */
const ODD_MODEL = `paid:<u>R&D</u>"it's"${"W".repeat(40)}`;
const WIDE = { width: 1360, height: 900 };

/** A fleet in which whatever a person can name is named `ODD`, and the side panels that show those things. */
async function oddFleet() {
  const fleet = await testHub("sqlite");
  const { api, url } = fleet;
  const project = ODD;
  const hint = { preferred_executor: "builder", execution_class: "mutate" };
  const registry = {
    version: 1,
    executors: { builder: { description: ODD } },
    tools: { [ODD.replaceAll(" ", "_")]: hint },
    models: [{ id: ODD_MODEL, cost_lane: "paid", evidence: ODD, capability: ODD, ...hint }],
  };
  await api.registry.applyImport.mutate({ text: JSON.stringify(registry) });
  await api.projects.set.mutate({ name: project, ceiling: "paid" });
  const { key } = await api.keys.create.mutate({ project, agent: ODD });
  const task = await fleet.addTask({ project, title: ODD, input: ODD });
  const { leaseToken } = await hubClient(url, key).claim();
  fleet.local.will(fails(503));
  await fleet.chatAs(leaseToken);
  await fleet.chatAs(key, { model: ODD });
  const [call] = await fleet.calls();
  const run = await api.runs.start.mutate({ project, program: ODD });
  await fleet.chatAs(run.key, { model: ODD_MODEL });
  const briefing = { executor: "builder", objective: ODD };
  await mcpRequest(url, key, "tools/call", { name: "lanekeeper_delegate", arguments: briefing });
  await api.budgets.set.mutate({ project, budget: { limitUsd: "0.00001", per: "day" } });
  await fleet.hold({ scope: "agent", project, agent: ODD, reason: ODD, mode: "drain" });
  await (await person(fleet, "viewer", "noor")).api.tokens.create.mutate({ name: ODD });
  await api.people.invite.mutate({ label: ODD, role: "viewer" });
  const webhook = await api.webhooks.create.mutate({ name: ODD, url: fleet.free.url });
  const [incident] = (await api.crossings.gravest.query({})).items;
  await api.webhooks.test.mutate({ id: webhook.id });
  const panels = [
    agentHref({ project, name: ODD }),
    budgetHref(project),
    pageHref("/projects", { project }),
    pageHref("/tasks", { task }),
    pageHref("/calls", { call: call.id }),
    pageHref("/crossings", { incident: incident.id }),
    pageHref("/runs", { run: run.id }),
    pageHref("/registry", { model: ODD_MODEL }),
    pageHref("/settings", { webhook: webhook.id }),
  ];
  return { fleet, panels };
}

/** What is wrong with what the page shows now: for a screen reader, in either theme, and on a phone. */
async function faults(page) {
  await expect(page.locator("h1")).toBeVisible();
  await expect(page.getByLabel("Loading")).toHaveCount(0);
  await page.evaluate(`if (!window.axe) { ${axe.source} }`);
  const violations = (options) =>
    page.evaluate(async (options) => {
      const { violations } = await window.axe.run({ resultTypes: ["violations"], ...options });
      return violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)} ${nodes[0].any[0]?.message ?? ""}`);
    }, options);
  async function show(colorScheme, viewport) {
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme });
    await expect(page.locator("html")).toContainClass(colorScheme);
    await page.evaluate(
      () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))),
    );
  }

  await show("light", WIDE);
  const found = await violations();
  await show("dark", WIDE);
  found.push(...(await violations({ runOnly: ["color-contrast"] })));
  await show("dark", PHONE);
  const overflowing = await page.evaluate(() =>
    [document.documentElement, ...document.querySelectorAll("[role=dialog], [role=dialog] > *")]
      .filter(({ scrollWidth, clientWidth }) => clientWidth > 1 && scrollWidth > clientWidth)
      .map(({ tagName, className }) => `overflows a phone: ${tagName} ${className}`),
  );
  if (await page.locator("u").count()) found.push("a name became markup");
  await show("light", WIDE);
  return [...found, ...overflowing];
}

inBrowser("pages", () => {
  test("every page of a new server loads without an error", async () => {
    const page = await openAsOwner(await serverProcess("sqlite"), "/settings");
    for (const path of PATHS) {
      await page.goto(path);
      await expect(page.getByRole("heading", { level: 1 }), path).toBeVisible();
    }
  });

  test("every page, tab and panel shows odd names as text, passes axe in both themes, and fits a phone", async () => {
    const { fleet, panels } = await oddFleet();
    const page = await openAsOwner(fleet, "/");
    const found = [];
    const showingOdd = [];
    async function check(view) {
      found.push(...(await faults(page)).map((fault) => `${view}: ${fault}`));
      if (await page.locator("main table").getByText("<u>R&D</u>").count()) showingOdd.push(view);
    }
    for (const path of PATHS) {
      await page.goto(path);
      await check(path);
      // The first tab is the one just checked, and the Connect page's differ only in their text.
      for (const tab of path === "/connect" ? [] : (await page.getByRole("tab").all()).slice(1)) {
        await tab.click();
        await check(`${path} ${await tab.innerText()}`.replace(/\s+\d+$/, ""));
      }
    }
    for (const path of panels) {
      await page.goto(path);
      await expect(page.getByRole("dialog").last(), path).toContainText(
        path.includes("model=") ? ODD_MODEL : ODD,
      );
      await check(path);
    }
    await page.keyboard.press("Control+k");
    await page.getByRole("combobox", { name: "Search" }).fill("R&D");
    await expect(page.getByRole("option", { name: "Hold agent" })).toContainText(ODD);
    await check("the palette");
    expect(found).toEqual([]);
    expect(showingOdd).toEqual(
      expect.arrayContaining([
        "/runs",
        "/registry",
        "/hints",
        "/hints Models",
        "/hints Executors",
        "/hints Hand-offs",
      ]),
    );

    // The checks can fail.
    const bad = `<u style="display:block;width:900px;color:light-dark(#000,#222)">Faint<button></button></u>`;
    await page
      .getByRole("dialog")
      .last()
      .evaluate((box, html) => box.insertAdjacentHTML("beforeend", html), bad);
    expect((await faults(page)).join()).toMatch(/button-name.*color-contrast.*became markup.*overflows/);
  }, 400_000);

  test("the pages that let a person in pass the same checks, also with a refusal showing", async () => {
    const server = await testServer("sqlite");
    const page = await openPage(server, { expectedErrors: [/40[14]/] });
    async function check(address, text) {
      if (address) await page.goto(address);
      await expect(page.getByText(text)).toBeVisible();
      expect(await faults(page), text).toEqual([]);
    }
    await check(server.setupUrl, "Create the owner");
    const email = "owner@example.com";
    const token = linkToken(server.setupUrl);
    await clientWith(server).session.join.mutate({ token, name: ODD, email, password: PASSWORD });
    const { api } = await signIn(server, email);
    await check((await api.people.invite.mutate({ label: "Noor", role: "viewer" })).url, ODD);
    await check((await offerReset(server.core, email)).path, "Choose a new password");
    await check(server.setupUrl, "Ask for a new link");

    await page.goto("/login");
    await page.getByText("Forgot your password?").click();
    await page.getByLabel("Email").fill(email);
    await page.getByLabel("Password").fill("not what it is");
    await press(page, "Sign in");
    await expect(page.locator("form").getByRole("alert")).toBeVisible();
    await check(null, "lanekeeper reset-password");
    await expect(page.getByLabel("Email")).toHaveValue(email);
  });

  test("a custom range is typed by the viewer's clock, kept in the address, and bounds the page", async () => {
    const { chat, calls, ...fleet } = await testHub("sqlite");
    await chat();
    const at = timeOfId((await calls())[0].id);
    const inKolkata = (minutes) =>
      new Date(at.getTime() + (330 + minutes) * 60_000).toISOString().slice(0, 16);
    const page = await openAsOwner(fleet, "/calls", { timezoneId: "Asia/Kolkata" });
    async function choose(fromMinutes, untilMinutes) {
      await page.locator("main [aria-haspopup=dialog]").first().click();
      await page.getByLabel("From").fill(inKolkata(fromMinutes));
      await page.getByLabel("Until").fill(inKolkata(untilMinutes));
      await press(page, "Apply");
    }
    await choose(-60, -1);
    await expect(page.getByText("No calls in this period")).toBeVisible();
    await choose(0, 1);
    await page.waitForURL((url) => url.searchParams.get("range")?.startsWith(at.toISOString().slice(0, 16)));
    await page.reload();
    await expect(page.getByRole("table", { name: "Calls" }).locator("tbody tr")).toHaveCount(1);
    await choose(5, 2);
    await expect(page.getByText("The end must come after the start.")).toBeVisible();
  });
});
