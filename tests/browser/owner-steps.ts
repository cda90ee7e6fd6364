// What an owner does in the dashboard, by the words on the screen.
import { expect } from "@/tests/support/browser";
import { PASSWORD } from "@/tests/support/people";

export const press = (within, name) => within.getByRole("button", { name, exact: true }).click();
export const row = (page, name) => page.getByRole("row", { name });
export const dialog = (page, name) => page.getByRole("dialog", { name });

export async function goTo(page, name) {
  await page.getByRole("navigation").getByRole("link", { name }).click();
  await expect(page.getByRole("heading", { level: 1, name })).toBeVisible();
}

async function submit(form, label) {
  await press(form, label);
  await expect(form).toBeHidden();
}

async function choose(page, form, label, option) {
  await form.getByRole("combobox", { name: label }).click();
  await page.getByRole("option", { name: option }).click();
}

export async function createOwner(page, link) {
  await page.goto(link);
  await page.getByLabel("Name").fill("Owner");
  await page.getByLabel("Email").fill("owner@example.com");
  await page.getByLabel("Password").fill(PASSWORD);
  await press(page, "Create owner");
  await expect(page.getByRole("heading", { level: 1, name: "Overview" })).toBeVisible();
}

export async function pointProvider(page, name, url, { reconfirm, apiKey }) {
  await row(page, name).getByText(name, { exact: true }).click();
  const form = dialog(page, `Edit ${name}`);
  await form.getByRole("textbox", { name: "Address" }).fill(url);
  if (reconfirm) await form.getByLabel("Reconfirm these lanes").check();
  if (apiKey) {
    await form.getByRole("radio", { name: "Paste it" }).click();
    await form.getByLabel("API key").fill(apiKey);
  }
  await submit(form, "Save");
  await expect(row(page, name)).toContainText(url);
}

export async function createProject(page, name) {
  await press(page, "New project");
  const form = dialog(page, "New project");
  await form.getByLabel("Name").fill(name);
  await expect(form.getByRole("radio", { name: "Free" })).toBeChecked();
  await submit(form, "Create project");
}

export async function pinModel(page, chain, model) {
  await press(page, "Pin a model");
  const form = dialog(page, "Pin a model");
  await choose(page, form, "Chain", chain);
  await choose(page, form, "Model", model);
  await submit(form, "Pin model");
}

export async function createKey(page, agent) {
  await press(page, "New key");
  const form = dialog(page, "New key for");
  await form.getByLabel("Agent", { exact: true }).fill(agent);
  await press(form, "Create key");
  const made = dialog(page, "Your new key");
  const key = await made.getByText(/^lk_\w+$/).textContent();
  await submit(made, "Done");
  return key;
}

export async function raiseCeiling(page, gainedModel) {
  await press(page, "Change ceiling");
  const form = dialog(page, "Ceiling of");
  await form.getByRole("radio", { name: "Paid" }).click();
  await expect(form).toContainText(gainedModel);
  await form.getByRole("radio", { name: "Unlimited" }).click();
  await submit(form, "Raise to paid");
}

export async function holdAgent(page, project, agent, reason) {
  await page
    .getByRole("button", { name: /^Place (a )?hold$/ })
    .first()
    .click();
  const form = dialog(page, "Place a hold");
  await form.getByRole("radio", { name: "An agent" }).click();
  await choose(page, form, "Project", project);
  await choose(page, form, "Agent", agent);
  await form.getByLabel("Reason").fill(reason);
  await submit(form, "Place hold");
}
