import { test } from "vitest";
import { expect, inBrowser, openAsOwner } from "@/tests/support/browser";
import { mcpRequest } from "@/tests/support/mcp";
import { serverProcess } from "@/tests/support/server-process";

inBrowser("hints in the dashboard", () => {
  test("tools seen in traffic are classified together, go to the class's executor, and hand-offs show", async () => {
    const server = await serverProcess("sqlite");
    await server.api.projects.set.mutate({ name: "docs", ceiling: "free" });
    const { key } = await server.api.keys.create.mutate({ project: "docs", agent: "ada" });
    const page = await openAsOwner(server, "/hints?tab=executors");
    const press = (name) => page.getByRole("button", { name, exact: true }).click();
    const openTab = (name) => page.getByRole("tab", { name }).click();
    await press("Add executor");
    await page.getByLabel("Name").fill("builder");
    await page.getByLabel("Mutate").check();
    await press("Save");

    await openTab("Unclassified");
    const tools = ["edit@files", "<b>move</b>"].map((id) => ({ id, calls: 4 }));
    const headers = { authorization: `Bearer ${key}` };
    await fetch(`${server.url}/hub/v1/tool-use`, {
      method: "POST",
      headers,
      body: JSON.stringify({ tools }),
    });
    await page.getByLabel("Select all").check();
    await press("Edit together");
    await page.getByLabel("Class", { exact: true }).selectOption("Mutate");
    await page.getByLabel("In parallel").selectOption("Unsafe");
    await press("Save");
    await expect(page.getByText("No tool is waiting to be classified")).toBeVisible();
    await openTab("Tools");
    const row = page.getByRole("row", { name: "<b>move</b>" });
    await expect(row).toContainText(/builder by class.*Mutate.*Unsafe.*4/);
    await row.getByText("Mutate").click();
    await press("Remove this hint");
    await expect(page.getByRole("tab", { name: "Unclassified 1" })).toBeVisible();

    await openTab("Hand-offs");
    const briefing = { executor: "builder", objective: "Rename the parser" };
    await mcpRequest(server.url, key, "tools/call", { name: "lanekeeper_delegate", arguments: briefing });
    await expect(page.getByRole("row", { name: "Rename the parser" })).toContainText(/Queued.*ada/);
  });
});
