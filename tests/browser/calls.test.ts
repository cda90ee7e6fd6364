import { test } from "vitest";
import { expect, inBrowser, openAsOwner } from "@/tests/support/browser";
import { testFleet } from "@/tests/support/fleet";
import { fails } from "@/tests/support/mock-provider";

inBrowser("calls", () => {
  test("a key made on the Connect page shows its first call, which the Calls page lists and filters", async () => {
    const fleet = await testFleet("sqlite");
    const page = await openAsOwner(fleet, "/calls");
    await page.getByRole("link", { name: "Connect an agent" }).click();
    await page.getByRole("textbox", { name: "Agent" }).fill("<b>eve</b>");
    await page.getByRole("button", { name: "Create key" }).click();
    await expect(page.getByText("Waiting for this key's first call")).toBeVisible();
    await page.getByRole("tab", { name: "curl" }).click();
    const snippet = await page.getByRole("tabpanel").locator("code").innerText();
    expect(snippet).toContain(`${fleet.url}/v1/chat/completions`);

    fleet.local.will(fails(503));
    await fleet.chat({}, { headers: { authorization: /Bearer [^']+/.exec(snippet)[0] } });
    await expect(page.getByText("Connected", { exact: true })).toBeVisible();

    await page.goto("/calls");
    const rows = page.locator("tbody tr");
    await expect(rows).toContainText([/paid:m.*After: server error.*<b>eve<\/b>/]);
    await page.mouse.move(0, 0);
    await fleet.chat({ model: "free:m" });
    await expect(rows).toHaveCount(2);
    await page.getByLabel("Lane").selectOption("paid");
    await expect(rows).toHaveCount(1);
    await rows.click();
    await expect(page).toHaveURL(/lane=paid&call=/);
    await page.reload();
    await expect(page.getByRole("list", { name: "Attempts" }).getByRole("listitem")).toContainText([
      "It answered with a server error (HTTP 503)",
      "12 tokens in",
    ]);
  });

  test("the registry shows a model's health, and says that a test will cost money before sending it", async () => {
    const fleet = await testFleet("sqlite");
    const page = await openAsOwner(fleet, "/registry?model=paid:m");
    fleet.local.will(fails(503));
    await fleet.chat({ model: "local:m" });
    await expect(page.getByRole("row", { name: /local:m/ })).toContainText("Failing");
    await page.getByRole("button", { name: "Test", exact: true }).click();
    await expect(page.getByText("This will cost money")).toBeVisible();
    expect(fleet.paid.connections).toBe(0);
    await page.getByRole("button", { name: "Send and pay" }).click();
    await expect(page.getByText("The model answered.")).toBeVisible();
    await page.getByRole("button", { name: "Done" }).click();
    await expect(page.getByText("0 in its last 1 attempt")).toBeVisible();
  });
});
