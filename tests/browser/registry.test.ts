import { readFileSync } from "node:fs";
import { test } from "vitest";
import { expect, inBrowser, openAsOwner } from "@/tests/support/browser";
import { serverProcess } from "@/tests/support/server-process";

const FILE = `
providers: { box: { base_url: "http://127.0.0.1:9001/v1", api_key_env: BOX_KEY } }
models:
  - { id: "box:a", cost_lane: local }
  - { id: "box:b", cost_lane: paid }
  - { id: "box:c" }
chains: { coder: ["box:a", "box:b"] }
`;

async function openRegistry(query, text = FILE) {
  const server = await serverProcess("sqlite", { env: { BOX_KEY: "for-a-mock" } });
  const { registry, projects } = server.api;
  if (text) await registry.applyImport.mutate({ text });
  const page = await openAsOwner(server, `/registry${query}`, { expectedErrors: [/status of 40[09]/] });
  const button = (name) => page.getByRole("button", { name, exact: true });
  const stored = () => expect.poll(() => registry.list.query());
  return { page, registry, projects, button, stored };
}

inBrowser("the Registry page", () => {
  test("names a broken file's line, applies only what was reviewed, and exports", async () => {
    const { page, registry, button } = await openRegistry("", null);
    const choose = (text) =>
      page
        .getByLabel("Registry file", { exact: true })
        .setInputFiles({ name: "registry.yaml", mimeType: "text/yaml", buffer: Buffer.from(text) });
    await button("Import").click();
    await choose(FILE.replace("local", "lokal"));
    await expect(page.getByText("line 4: cost_lane")).toBeVisible();
    await choose(Buffer.from(`\uFEFF${FILE}`, "utf16le"));
    await expect(page.getByText("Save it as UTF-8")).toBeVisible();
    await choose(FILE);
    await expect(page.getByText("3 models: 1 local, 0 free, 2 paid")).toBeVisible();

    await registry.applyImport.mutate({
      text: "providers: { box: { base_url: 'http://127.0.0.1:9001/v1' } }",
    });
    await button("Apply 5 changes").click();
    await expect(page.getByText("Review it again")).toBeVisible();
    await expect(page.getByText("credential variable: none → BOX_KEY")).toBeVisible();
    await button("Apply 5 changes").click();
    await expect(page.getByRole("row", { name: "box:a" })).toContainText("Local");

    const [download] = await Promise.all([page.waitForEvent("download"), button("Export").click()]);
    expect(readFileSync(await download.path(), "utf8")).toBe((await registry.export.query()).text);
  });

  test("keeps the typing when an edit clashes, and undoes an inline edit", async () => {
    const { page, registry, button, stored } = await openRegistry("?model=box:a");
    await button("Edit").click();
    await page.getByLabel("Calls a minute").fill("20");
    await registry.edit.mutate({ models: [{ id: "box:a", set: { rpm: 10, capability: "fast" } }] });
    await expect(page.getByText("Someone has just changed this to 10.")).toBeVisible();
    await button("Save").click();
    await expect(page.getByText("changed the calls a minute of box:a from none to 10.")).toBeVisible();
    await button("Save").click();
    await stored().toMatchObject({ models: [{ rpm: 20, capability: "fast" }, {}, {}] });

    await page.goto("/registry?q=box:b");
    await page.getByLabel("The executor hint of box:b").fill("builder");
    await page.keyboard.press("Enter");
    await stored().toMatchObject({ models: [{}, { preferredExecutor: "builder" }, {}] });
    await button("Undo").click();
    await stored().toMatchObject({ models: [{}, { preferredExecutor: null }, {}] });
    await expect(page.getByLabel("The executor hint of box:b")).toHaveValue("");
  });

  test("shows what a bulk edit lets projects use before saving it", async () => {
    const { page, projects, button, stored } = await openRegistry("?tab=curation");
    await projects.set.mutate({ name: "docs", ceiling: "free" });
    await page.getByLabel("Select all").check();
    await button("Edit together").click();
    await page.getByRole("radio", { name: "Free" }).click();
    await button("Save").click();
    await expect(page.getByText("Under the ceiling free, docs gains")).toBeVisible();
    await stored().toMatchObject({ models: [{}, {}, { lane: null }] });
    await button("Save and allow").click();
    await expect(page.getByText("Every model is in its curated lane")).toBeVisible();
    await stored().toMatchObject({ models: [{ lane: "local" }, { lane: "paid" }, { lane: "free" }] });
  });

  test("moves a provider with its lanes reconfirmed, and adds one from a preset", async () => {
    const { page, button, stored } = await openRegistry("?tab=providers&edit=box");
    await page.getByLabel("Address", { exact: true }).fill("http://127.0.0.1:9002/v1");
    await page.getByLabel("Reconfirm these lanes").check();
    await button("Save").click();
    await button("Add provider").click();
    await page.getByLabel("Preset").selectOption("groq");
    await page.getByRole("radio", { name: "Paste it" }).click();
    await page.getByLabel("API key").fill("not-a-real-key");
    await button("Save").click();
    await stored().toMatchObject({
      providers: [
        { baseUrl: "http://127.0.0.1:9002/v1", apiKeyEnv: null },
        { name: "groq", apiKeyEnv: null, credential: "ready" },
      ],
      models: [{ effectiveLane: "local" }, {}, {}],
    });
  });

  test("reorders a chain from the keyboard, and makes it the backup", async () => {
    const { page, button, stored } = await openRegistry("?tab=chains");
    await button("Edit").click();
    await page.getByRole("combobox").click();
    await page.getByRole("option", { name: "box:c" }).click();
    await expect(page.getByRole("combobox", { name: "Models" })).toBeFocused();
    await button("Move box:a down").focus();
    await page.keyboard.press("Enter");
    await page.keyboard.press("Enter");
    await button("Save").click();
    await button("Actions for coder").click();
    await page.getByRole("menuitem", { name: "Use as the backup chain" }).click();
    await stored().toMatchObject({ chains: [{ models: ["box:b", "box:c", "box:a"] }], backupChain: "coder" });
  });
});
