import { test } from "vitest";
import { expect, inBrowser, openAsOwner } from "@/tests/support/browser";
import { serverProcess } from "@/tests/support/server-process";
import { smallFleet } from "@/tests/support/small-fleet";

inBrowser("holds in the dashboard", () => {
  test("one is counted, placed, and moves into history on release", async () => {
    const page = await openAsOwner(await smallFleet("sqlite", { start: serverProcess }), "/holds");
    await page.getByRole("button", { name: "Place a hold" }).click();
    await expect(page.getByText("This stops 1 agent in 1 project.")).toBeVisible();
    await page.getByLabel("Reason").fill("<b>Night</b>");
    await page.getByRole("button", { name: "Place hold" }).click();
    await page.getByRole("button", { name: "Release", exact: true }).click();
    await expect(page.getByRole("table", { name: "Past holds" })).toContainText("<b>Night</b>");
  });

  test("the banner appears without a reload, and releases the widest hold alone", async () => {
    const server = await smallFleet("sqlite", { start: serverProcess });
    const page = await openAsOwner(server, "/projects");
    await expect(page.getByRole("table", { name: "Projects" })).toBeVisible();
    await server.api.holds.place.mutate({ scope: "fleet", reason: "Night" });
    await server.api.holds.place.mutate({ scope: "agent", agent: "writer", reason: "Looping" });
    await expect(page.getByRole("link", { name: "1 more hold" })).toBeVisible();
    await expect(page.getByText("holds the fleet: Night")).toBeVisible();
    await page.getByRole("button", { name: "Release" }).dblclick();
    await expect(page.getByText("holds agent docs/writer: Looping")).toBeVisible();
    expect(await server.api.holds.active.query()).toHaveLength(1);
  });
});
