import { readFileSync } from "node:fs";
import { test } from "vitest";
import { expect, inBrowser, openAsOwner } from "@/tests/support/browser";
import { dimeFleet } from "@/tests/support/budgets";
import { serverProcess } from "@/tests/support/server-process";

inBrowser("budgets in the dashboard", () => {
  test("an alert leads to the budget, a stale form overwrites nothing, and the spend exports", async () => {
    const moreModels = [{ id: "paid:new", provider: "paid", cost_lane: "paid" }];
    const fleet = await dimeFleet("sqlite", { chain: ["paid:m", "paid:new"], moreModels });
    await fleet.api.budgets.set.mutate({ project: "docs", budget: { limitUsd: "0.10", per: "total" } });
    await fleet.spend(0.1);
    await fleet.close();
    const server = await serverProcess("sqlite", { storage: fleet.storage });
    const page = await openAsOwner(server, "/", { expectedErrors: [/40[09]/] });

    const alerts = page.getByRole("list", { name: "Needs attention" });
    await expect(alerts).toContainText('"docs" has spent all of its budget');
    await alerts.getByRole("link", { name: "Raise budget" }).click();
    const form = page.getByRole("dialog", { name: "Budget of docs" });
    await expect(form).toContainText(/paid:m\$0.10.*No price: paid:new/);
    const save = async (amount) => {
      await form.getByLabel("US dollars").fill(amount);
      await form.getByRole("button", { name: "Save budget" }).click();
    };
    await save("1,50");
    await expect(form).toContainText("Did you mean 1.50 or 150?");
    await server.api.budgets.set.mutate({ project: "docs", budget: { limitUsd: 7, per: "total" } });
    await expect(form).toContainText("It is $7.00 in total now.");
    await save("$1,000.50");
    await expect(form).toContainText("changed the budget to $7.00 in total while you were editing");
    await save("$1,000.50");
    await expect(form).toBeHidden();

    await page.goto("/spend?by=model");
    await expect(page.getByText("of $1,000.50 in total")).toBeVisible();
    const download = page.waitForEvent("download");
    await page.getByRole("button", { name: "Export CSV" }).click();
    expect(readFileSync(await (await download).path(), "utf8")).toContain(",paid:m,0.10,1,0");
  });
});
