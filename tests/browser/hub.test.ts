import { test } from "vitest";
import { expect, inBrowser, openAsOwner } from "@/tests/support/browser";
import { hubClient } from "@/tests/support/hub";
import { serverProcess } from "@/tests/support/server-process";

inBrowser("the Tasks and Agents pages", () => {
  test("follow a task live from its adding, through a hold and a wait, to its result", async () => {
    const server = await serverProcess("sqlite");
    await server.api.projects.set.mutate({ name: "docs", ceiling: "free" });
    const ada = hubClient(
      server.url,
      (await server.api.keys.create.mutate({ project: "docs", agent: "ada" })).key,
    );
    const page = await openAsOwner(server, "/tasks?project=docs");
    const title = "Fix <b>the</b> links";
    const button = (name) => page.getByRole("button", { name, exact: true });

    await button("Add task").click();
    await page.getByLabel("Title").fill(title);
    await page.keyboard.press("Enter");
    const panel = page.getByRole("dialog", { name: title });
    await expect(panel).toContainText("No worker is online in docs.");

    await ada.claim();
    await panel.getByRole("link", { name: "ada" }).click();
    const agentPanel = page.getByRole("dialog", { name: "ada", exact: true });
    await expect(page.getByRole("row", { name: /ada/ })).toContainText("Working");
    await button("Hold").click();
    await expect(page.getByText("1 running task will go back to the queue.")).toBeVisible();
    await page.getByLabel("Reason").fill("Too eager");
    await button("Place hold").click();
    await expect(agentPanel).toContainText("Stopped by a hold");
    await ada.heartbeat();
    await expect(agentPanel).toContainText("Acknowledged the hold");
    await agentPanel.getByRole("button", { name: "Release" }).click();
    await expect(agentPanel).toContainText("Released by");

    await agentPanel.getByRole("link", { name: title }).first().click();
    await ada.finish({ leaseToken: (await ada.claim()).leaseToken, outcome: "waiting" });
    await button("Resume").click();
    await expect(panel).toContainText("Queued");
    await ada.finish({
      leaseToken: (await ada.claim()).leaseToken,
      outcome: "completed",
      result: { fixed: 12 },
    });
    await expect(panel).toContainText('"fixed": 12');
    await expect(panel).toContainText("Finished with no gateway call.");
  });
});
