// What an owner comes to the dashboard for, each from the Overview. A test's name gives the clicks that it makes.
import { test } from "vitest";
import { expect, inBrowser, openAsOwner, openPage, PHONE } from "@/tests/support/browser";
import { dimeFleet } from "@/tests/support/budgets";
import { mockProvider, testFleet } from "@/tests/support/fleet";
import { testHub } from "@/tests/support/hub";
import { lists, routed } from "@/tests/support/listings";
import { answers, fails } from "@/tests/support/mock-provider";
import { PASSWORD, signIn } from "@/tests/support/people";
import { testServer } from "@/tests/support/server";
import { smallFleet } from "@/tests/support/small-fleet";
import { dialog, goTo, press, row } from "./owner-steps";

const needs = (page) => page.getByRole("list", { name: "Needs attention" }).getByRole("listitem");
const follow = (page, name) => page.getByRole("link", { name, exact: true }).click();

inBrowser("an owner's jobs", () => {
  test("three clicks find why the night cost money, and keep the next from doing so", async () => {
    const fleet = await dimeFleet("sqlite", { chain: ["local:m", "paid:m"], settings: { cooldown_s: 0 } });
    fleet.local.will(fails(503));
    for (const usd of [0.05, 0.07]) await fleet.spend(usd);
    const page = await openAsOwner(fleet, "/");
    await expect(needs(page)).toHaveText([
      /docs crossed to the paid lane 2 times, for \$0.12Server error: local:m → paid:m/,
    ]);

    await follow(page, "Review");
    await expect(page.getByRole("list", { name: "Attempts" }).getByRole("listitem")).toHaveText([
      /local:m.*server error \(HTTP 503\)/,
      /paid:m.*Answered/,
    ]);
    await press(page, "Lower ceiling");
    await expect(page.getByRole("region", { name: "What if" })).toContainText(/Failed2.*Spend avoided\$0.12/);
    await press(page, "Lower to free");
    await expect(page.getByText("Ceiling of docs")).toBeHidden();
    await expect(page.getByText("Ceiling now free")).toBeVisible();
    await fleet.spend(0.05);
    expect(fleet.paid.requests).toHaveLength(2);
  });

  test("two taps on a phone stop a runaway agent, with nothing typed", async () => {
    const fleet = await dimeFleet("sqlite");
    const { key } = await fleet.api.keys.create.mutate({ project: "docs", agent: "zed" });
    const asZed = { headers: { authorization: `Bearer ${key}` } };
    await fleet.spend(0.01);
    await fleet.spend(0.09, {}, asZed);
    const page = await openAsOwner(fleet, "/", { viewport: PHONE, hasTouch: true, isMobile: true });
    const busiest = page.getByRole("table", { name: "Busiest agents" }).locator("tbody tr");
    await expect(busiest).toHaveText([/^zed.*\$0.09/, /^ada/]);

    await busiest.first().getByRole("button", { name: "Hold zed" }).tap();
    await page.getByRole("button", { name: "Place hold" }).tap();
    await expect(page.getByText("holds agent docs/zed")).toBeVisible();
    expect((await fleet.chat({}, asZed)).headers.get("x-lanekeeper-error")).toBe("held");
    expect((await fleet.chat()).status).toBe(200);

    await page.getByRole("button", { name: "Open the menu" }).tap();
    await goTo(page, "Holds");
    await expect(dialog(page, "Menu")).toBeHidden();
  });

  test("two clicks curate fifty newly discovered models", async () => {
    const data = Array.from({ length: 50 }, (_, n) =>
      n < 20 ? routed(`a/m${n}:free`, "0") : routed(`a/m${n}`, "0.000001"),
    );
    const cloud = await mockProvider(lists({ data }));
    const server = await testServer("sqlite");
    const providers = { router: { base_url: cloud.url } };
    await server.api.registry.applyImport.mutate({ text: JSON.stringify({ version: 1, providers }) });
    await server.api.registry.discover.mutate({ provider: "router" });
    const page = await openAsOwner(server, "/");
    await expect(needs(page)).toHaveText([/50 models are uncurated/]);

    await follow(page, "Curate");
    await press(page, "Confirm 50 shown");
    await expect(page.getByText("Nothing to confirm")).toBeVisible();
    const { models } = await server.api.registry.list.query();
    const count = (lane) => models.filter((model) => model.lane === lane).length;
    expect([count("free"), count("paid")]).toEqual([20, 30]);
  });

  test("three clicks give a colleague read access, which an owner can then widen and end", async () => {
    const server = await smallFleet("sqlite");
    const page = await openAsOwner(server, "/", { permissions: ["clipboard-read", "clipboard-write"] });
    await goTo(page, "Settings");
    await press(page, "Invite");
    await page.getByLabel("Who is it for?").fill("Noor");
    await press(page, "Create and copy link");
    await expect(page.getByText("It is on your clipboard.")).toBeVisible();
    const link = await page.evaluate(() => navigator.clipboard.readText());
    await press(page, "Done");

    const noor = await openPage(server, { expectedErrors: [/40[01]/] });
    await noor.goto(link);
    await noor.getByLabel("Name").fill("Noor");
    await noor.getByLabel("Email").fill("noor@example.com");
    await noor.getByLabel("Password").fill(PASSWORD);
    await noor.keyboard.press("Enter");
    const hold = noor.getByRole("button", { name: "Place a hold" });
    await expect(hold).toHaveAccessibleDescription("Needs the owner or operator role.");

    await press(page, "Change the role of Noor");
    await page.getByRole("radio", { name: "Operator" }).click();
    await press(page, "Change role");
    await expect(hold).toBeEnabled();
    await goTo(page, "Audit");
    await row(page, "noor@example.com").first().click();
    await expect(page.getByRole("dialog")).toContainText(/viewer.*operator/);

    await goTo(noor, "Settings");
    await press(noor, "Change password");
    const form = noor.getByRole("dialog");
    await form.getByLabel("Current password").fill("not what it is");
    await form.getByLabel("New password").fill(`${PASSWORD} staple`);
    await noor.keyboard.press("Enter");
    await expect(form.getByRole("alert")).toContainText("password");
    await form.getByLabel("Current password").fill(PASSWORD);
    await noor.keyboard.press("Enter");
    await expect(form).toBeHidden();
    await signIn(server, "noor@example.com", `${PASSWORD} staple`);

    await page.goto("/settings");
    await press(page, "Remove Noor");
    await press(page, "Remove");
    await noor.waitForURL(/login/);
  });

  test("four clicks connect a first agent once there are models, and its call ends the checklist", async () => {
    const local = await mockProvider(answers());
    const server = await testServer("sqlite");
    const models = [{ id: "box:m", provider: "box", cost_lane: "local" }];
    const registry = { version: 1, providers: { box: { base_url: local.url } }, models };
    await server.api.registry.applyImport.mutate({ text: JSON.stringify(registry) });
    const page = await openAsOwner(server, "/", { permissions: ["clipboard-read", "clipboard-write"] });

    await press(page, "Create a project");
    await page.getByLabel("Name").fill("docs");
    await press(page, "Create project");
    await press(page, "Create key");
    await press(page, "Copy key");
    await expect(page.getByRole("button", { name: "Copied" })).toBeVisible();
    const key = await page.evaluate(() => navigator.clipboard.readText());
    const headers = { authorization: `Bearer ${key}`, "content-type": "application/json" };
    const body = JSON.stringify({ model: "box:m", messages: [{ role: "user", content: "Hi" }] });
    expect((await fetch(`${server.url}/v1/chat/completions`, { method: "POST", headers, body })).status).toBe(
      200,
    );
    await goTo(page, "Overview");
    await expect(page.getByText("Nothing needs attention.")).toBeVisible();
    await expect(page.getByText("Connect your first agent")).toBeHidden();
  });

  test("what needs a person is ranked, and one click retries a task or releases an old hold", async () => {
    const fleet = await testHub("sqlite");
    const { api, prisma } = fleet;
    const parked = await fleet.addTask({ title: "Fix links" });
    await prisma.task.update({ where: { id: parked }, data: { state: "parked", isReady: false } });
    const { id } = await fleet.hold({ scope: "agent", project: "docs", agent: "ada" });
    await prisma.hold.update({ where: { id }, data: { placedAt: new Date(Date.now() - 2 * 86_400_000) } });
    await api.projects.set.mutate({ name: "other", ceiling: "free" });
    fleet.local.will(fails(503));
    await fleet.chatAs(fleet.projectKey);
    const page = await openAsOwner(fleet, "/");
    await expect(needs(page)).toHaveText([
      /crossed to the paid lane/,
      /Parked: Fix links/,
      /docs\/ada is over a day old/,
    ]);

    await press(needs(page), "Release");
    await expect(needs(page)).toHaveCount(2);
    await press(needs(page), "Retry");
    await expect(needs(page)).toHaveCount(1);
    expect([(await fleet.task(parked)).state, await api.holds.active.query()]).toEqual(["queued", []]);
  });

  test("the keyboard alone finds things, holds an agent, and adds, tests and edits a webhook", async () => {
    const fleet = await testFleet("sqlite");
    const receiver = await mockProvider(answers());
    const page = await openAsOwner(fleet, "/");
    const { keyboard } = page;
    async function command(text, best) {
      await expect(page.locator("[aria-modal]")).toHaveCount(0);
      await keyboard.press("Control+k");
      await page.getByRole("combobox", { name: "Search" }).fill(text);
      await expect(page.getByRole("option", { selected: true })).toContainText(best);
      await keyboard.press("Enter");
    }
    await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
    await keyboard.press("?");
    await expect(dialog(page, "Keyboard shortcuts")).toContainText("RegistryGR");
    await keyboard.press("Escape");
    await expect(page.getByRole("dialog")).toBeHidden();
    await keyboard.type("gr");
    await expect(row(page, "free:m")).toBeVisible();
    await keyboard.type("/gh");
    await expect(page.getByRole("searchbox")).toHaveValue("gh");

    await command("free:", "free:m");
    await expect(dialog(page, "free:m")).toBeVisible();
    await command("hold ad", "Hold agent docs/ada");
    await expect(page.getByLabel("Reason")).toBeFocused();
    await keyboard.press("Enter");
    await expect(page.getByText("holds agent docs/ada")).toBeVisible();

    await command("webhook", "New webhook");
    await page.getByLabel("Name", { exact: true }).fill("ops");
    await page.getByLabel("URL").fill(`${receiver.url}/secret`);
    await keyboard.press("Enter");
    await expect(page.getByText(/^whsec_/)).toBeVisible();
    await keyboard.press("Escape");
    await command("sett", "Settings");
    await row(page, "ops").getByRole("button", { name: "Test" }).press("Enter");
    await row(page, "ops").press("Enter");
    await expect(page.getByRole("table", { name: "Deliveries" })).toContainText(/sent this test.*Delivered/);
    expect(receiver.requests.map(({ path }) => path)).toEqual(["/v1/secret"]);

    await page.getByRole("button", { name: "Edit" }).press("Enter");
    await page.getByLabel("Name", { exact: true }).fill("pager");
    await keyboard.press("Enter");
    await dialog(page, "pager").getByRole("button", { name: "Edit" }).press("Enter");
    await page.getByLabel("URL").fill(`${receiver.url}/moved`);
    await keyboard.press("Enter");
    await expect(dialog(page, "Your webhook's new signing secret")).toContainText("whsec_");
  });
});
