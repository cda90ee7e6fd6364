import { test } from "vitest";
import { expect, inBrowser, openAsOwner } from "@/tests/support/browser";
import { serverProcess } from "@/tests/support/server-process";
import { smallFleet } from "@/tests/support/small-fleet";

async function openDocs(options) {
  const server = await smallFleet("sqlite", { start: serverProcess });
  const page = await openAsOwner(server, "/projects?project=docs", options);
  const click = (name) => page.getByRole("button", { name, exact: true }).click();
  return { ...server, page, click };
}

inBrowser("the Projects page", () => {
  test("previews a raise, and saves it only after telling of someone else's change", async () => {
    const { api, page, click } = await openDocs({ expectedErrors: [/409/] });
    const ceiling = async () => (await api.projects.show.query({ name: "docs" })).ceiling;
    await click("Change ceiling");
    await page.getByRole("radio", { name: "Paid" }).click();
    await expect(page.getByText("docs gains 2 models")).toBeVisible();

    await api.projects.set.mutate({ name: "docs", ceiling: "local" });
    await expect(page.getByText("docs gains 3 models")).toBeVisible();
    await page.getByLabel("US dollars").fill("20");
    await click("Raise to paid");
    await expect(page.getByText('changed the ceiling of "docs" from free to local')).toBeVisible();
    expect(await ceiling()).toBe("local");
    await click("Raise to paid");
    await expect.poll(ceiling).toBe("paid");
    expect((await api.projects.show.query({ name: "docs" })).budget).toMatchObject({
      limitUsd: "20.00",
      per: "day",
    });
  });

  test("warns of a pin that the ceiling drops, and undoes its removal", async () => {
    const { page, click } = await openDocs();
    await click("Pin a model");
    for (const [name, option] of [
      ["Chain", "mixed"],
      ["Model", "box:paid"],
    ]) {
      await page.getByRole("combobox", { name, exact: true }).click();
      await page.getByRole("option", { name: option }).click();
    }
    await expect(page.getByText("Calls would skip this pin")).toBeVisible();
    await click("Pin model");
    await click("Remove the pin on mixed");
    await expect(page.getByText("No pins")).toBeVisible();
    await click("Undo");
    await expect(page.getByRole("table", { name: "Pins" })).toContainText("above the free ceiling");
  });

  test("shows a new key once, and revokes it", async () => {
    const { api, page, click } = await openDocs();
    await click("New key");
    await page.getByLabel("Agent", { exact: true }).fill("editor");
    await click("Create key");
    await expect(page.getByText(/ANTHROPIC_AUTH_TOKEN=.?lk_agent_/)).toBeVisible();
    await click("Done");
    await expect(page.locator("body")).not.toContainText(/lk_agent_\w{48}/);

    await page.getByRole("row", { name: "editor" }).getByRole("button", { name: "Revoke" }).click();
    await click("Revoke key");
    await expect
      .poll(async () => (await api.keys.list.query({})).items.map(({ agent }) => agent))
      .toEqual(["writer"]);
  });
});
