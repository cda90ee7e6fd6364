import { readFile } from "node:fs/promises";
import { test } from "vitest";
import { packagePath } from "@/common/package-root";
import { expect, inBrowser, openAsOwner, openAsPerson } from "@/tests/support/browser";
import { testFleet } from "@/tests/support/fleet";
import { fails } from "@/tests/support/mock-provider";
import { testServer } from "@/tests/support/server";

async function fleetThatCrosses() {
  const fleet = await testFleet("sqlite", { settings: { cooldown_s: 0 } });
  fleet.local.will(fails(503));
  return { ...fleet, cross: async () => (await fleet.chat()).text() };
}

const crossingRows = (page) => page.getByRole("table", { name: "Crossings" }).locator("tbody tr");
const incidentRows = (page) => page.getByRole("table", { name: "Incidents" }).locator("tbody tr");

inBrowser("crossings in the dashboard", () => {
  test("a crossing whose call was pruned still tells its story", async () => {
    const fleet = await fleetThatCrosses();
    await fleet.cross();
    await fleet.ledger.commit();
    await fleet.prisma.call.deleteMany();
    const page = await openAsOwner(fleet, "/crossings?view=history", { expectedErrors: [/calls\.get/] });
    await crossingRows(page).click();
    await expect(page.getByText("This call is not on record")).toBeVisible();
    await expect(page.getByText("Policy revision")).toBeVisible();
  });

  test("an acknowledged incident leaves the list until it recurs, and leads to its chain and its export", async () => {
    const fleet = await fleetThatCrosses();
    await fleet.cross();
    await fleet.cross();
    const page = await openAsPerson(fleet, "operator", "/crossings");
    await expect(page.getByRole("figure", { name: "Flow between lanes" })).toContainText(
      "local to paid: 2 crossed",
    );
    await incidentRows(page).click();
    await expect(page.getByRole("button", { name: "Hold agent" })).toBeVisible();
    await page.getByLabel("Note").fill("<b>GPU</b> rebooted");
    await page.keyboard.press("Enter");
    await expect(page.getByRole("tab", { name: "Open incidents 0" })).toBeVisible();
    await expect(page.getByText("<b>GPU</b> rebooted")).toBeVisible();
    await page.keyboard.press("Escape");

    await fleet.cross();
    await expect(incidentRows(page)).toContainText("Reopened");
    await page.getByRole("button", { name: "Export" }).click();
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("menuitem", { name: "JSON" }).click(),
    ]);
    expect(JSON.parse(await readFile(await download.path(), "utf8"))).toHaveLength(3);

    await incidentRows(page).click();
    await page.getByRole("link", { name: "Open chain" }).click();
    await expect(page.getByRole("dialog", { name: /main/ })).toContainText("paid:m");
  });

  test("new rows wait behind a count while the pointer is over the list, and J steps the open panel", async () => {
    const fleet = await fleetThatCrosses();
    await fleet.cross();
    const page = await openAsOwner(fleet, "/crossings?view=history");
    await crossingRows(page).hover();
    await fleet.cross();
    await expect(page.getByRole("button", { name: "1 new" })).toBeVisible();
    await expect(crossingRows(page)).toHaveCount(1);
    await page.mouse.move(0, 0);
    await expect(crossingRows(page)).toHaveCount(2);

    const [older, newer] = await fleet.crossings();
    await crossingRows(page).first().click();
    await page.waitForURL(`**/crossings?view=history&crossing=${newer.id}`);
    await page.keyboard.press("j");
    await page.waitForURL(`**/crossings?view=history&crossing=${older.id}`);
  });

  test("a page says when the server is gone, and catches up when it is back", async () => {
    const fleet = await fleetThatCrosses();
    const page = await openAsOwner(fleet, "/holds", { expectedErrors: [/Failed to load resource/] });
    // The server may go before the charts' code has come.
    await page.route("**/chunks/*.js", async (route) => {
      const code = await readFile(packagePath("out", new URL(route.request().url()).pathname));
      await (code.includes("recharts-wrapper") ? route.abort() : route.continue());
    });
    await page.goto("/crossings?view=history");
    await expect(page.getByText("Reload the page to see this chart.").first()).toBeVisible();
    await expect(page.getByText("No crossings in the last 24 hours")).toBeVisible();
    await fleet.close();
    await expect(page.getByText("Not connected to the server.")).toBeVisible();

    const elsewhere = await testServer("sqlite", { storage: fleet.storage });
    await (await fleet.chat({}, { url: elsewhere.url })).text();
    await elsewhere.close();
    await testServer("sqlite", { storage: fleet.storage, port: Number(new URL(fleet.url).port) });
    await expect(crossingRows(page)).toHaveCount(1);
    await expect(page.getByText("Not connected to the server.")).toBeHidden();
  });
});
