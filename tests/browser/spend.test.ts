import { readFileSync } from "node:fs";
import { test } from "vitest";
import { expect, inBrowser, openAsPerson } from "@/tests/support/browser";
import { dimeFleet } from "@/tests/support/budgets";
import { serverProcess } from "@/tests/support/server-process";
import { press, row } from "./owner-steps";

inBrowser("budgets in the dashboard", () => {
  test("an alert leads to the budget, a stale form overwrites nothing, and spend exports and leads to its fix", async () => {
    const moreModels = [{ id: "paid:new", provider: "paid", cost_lane: "paid" }];
    const fleet = await dimeFleet("sqlite", { chain: ["paid:m", "paid:new"], moreModels });
    await fleet.api.budgets.set.mutate({ project: "docs", budget: { limitUsd: "0.10", per: "total" } });
    await fleet.spend(0.1);
    await fleet.close();
    const server = await serverProcess("sqlite", { storage: fleet.storage });
    const page = await openAsPerson(server, "owner", "/", { expectedErrors: [/40[09]/] });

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

    await press(page, "Custom range");
    await page.getByLabel("First day").fill("2001-01-01");
    await expect(page.getByText("A range can have at most 366 days.")).toBeVisible();
    await page.getByLabel("Last day").fill("2001-01-31");
    await press(page, "Apply");
    await expect(page.getByText("No paid calls in these days")).toBeVisible();
    await page.waitForURL(/days=31&lastDay=2001-01-31/);

    // Spend that no crossing caused also leads to its fix, over the same days.
    await page.getByRole("radio", { name: "7d" }).click();
    await page.getByRole("link", { name: "paid:m" }).click();
    await page.waitForURL(/calls\?range=.*T00%3A00Z/);
    await row(page, "Answered").click();
    await press(page, "Lower ceiling");
    await press(page, "Lower to free");
    await expect
      .poll(() => server.api.projects.list.query())
      .toMatchObject({ projects: [{ ceiling: "free" }] });
  });
});
