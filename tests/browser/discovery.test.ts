import { test } from "vitest";
import { expect, inBrowser, openAsOwner } from "@/tests/support/browser";
import { mockProvider } from "@/tests/support/fleet";
import { lists, listsLikeOllama, routed } from "@/tests/support/listings";
import { fails } from "@/tests/support/mock-provider";
import { serverProcess } from "@/tests/support/server-process";

const CONFIG = `
model_list:
  - { model_name: home, litellm_params: { model: ollama/q, api_base: "http://rack:11434" } }
  - { model_name: away, litellm_params: { model: groq/m, api_key: {{GROQ_KEY}}, rpm: 5 } }
litellm_settings: { drop_params: true, fallbacks: [{ home: [away] }] }
`;

async function open(path) {
  const server = await serverProcess("sqlite");
  const page = await openAsOwner(server, path);
  const button = (name) => page.getByRole("button", { name, exact: true });
  return { page, button, stored: () => expect.poll(() => server.api.registry.list.query()) };
}

inBrowser("bringing models in", () => {
  test("the first run makes a local-then-paid chain without a model's name being typed", async () => {
    const ollama = await mockProvider(
      listsLikeOllama(
        { name: "a-embed:latest" },
        { name: "big:1t", remote_host: "https://cloud.example" },
        { name: "qwen3:8b" },
      ),
    );
    const { origin } = new URL(ollama.url);
    const data = [routed("a/dear", "0.00001"), routed("a/free:free", "0"), routed("a/thrifty", "0.000001")];
    const cloud = await mockProvider(fails(401), lists({ data }));
    const { page, button, stored } = await open("/");
    await button("Connect providers").click();
    await page.getByLabel("Ollama's address").fill(origin);
    await page.getByLabel("Cloud provider").selectOption("OpenRouter");
    await page.getByLabel("Its address").fill(cloud.url);
    await page.getByLabel("API key").fill("for-a-mock");
    // The presets' own addresses are real, so they must be gone before anything is asked.
    await expect(page.getByLabel("Ollama's address")).toHaveValue(origin);
    await expect(page.getByLabel("Its address")).toHaveValue(cloud.url);
    await button("Find models").click();
    await expect(page.getByText("OpenRouter: It answered 401: check its credential.")).toBeVisible();
    await button("Find models").click();
    await button("Confirm and create").click();
    await stored().toMatchObject({
      providers: [{ baseUrl: ollama.url }, { baseUrl: cloud.url }],
      chains: [{ name: "default", models: ["ollama:qwen3:8b", "openrouter:a/thrifty"] }],
      models: [
        { lane: null },
        { lane: null },
        { effectiveLane: "local" },
        { lane: null },
        { lane: null },
        { priceIn: "1.00" },
      ],
    });
    await expect(page.getByText("1 of 4 done")).toBeVisible();

    await page.goto("/registry?tab=discovery");
    await button("Confirm openrouter:a/free:free").click();
    await button("Confirm 3 shown").click();
    await expect(page.getByText("Nothing to confirm")).toBeVisible();
    cloud.will(lists({ data: [routed("a/free:free", "0.000001"), data[2]] }));
    await button("Discover the models of openrouter").click();
    await expect(page.getByText("1 vanished and quarantined, 1 suspended for a listed price")).toBeVisible();
    await page.getByLabel("The schedule of openrouter").selectOption("Every day");
    await stored().toMatchObject({ providers: [{ discoverEveryH: null }, { discoverEveryH: 24 }] });
  });

  test("a LiteLLM file is reviewed and its lanes confirmed; a bulk edit then clears a field", async () => {
    const { page, button, stored } = await open("/registry");
    await button("Import").click();
    await page
      .getByLabel("Registry file", { exact: true })
      .setInputFiles({ name: "config.yaml", mimeType: "text/yaml", buffer: Buffer.from(CONFIG) });
    for (const text of [
      "ollama:q → groq:m",
      "1 unrendered placeholder",
      "From litellm_settings: drop_params.",
      "2 models: 0 local",
    ])
      await expect(page.getByText(text)).toBeVisible();
    await page.getByLabel("ollama is my own hardware").check();
    await page.getByLabel("ollama:q").check();
    await expect(page.getByText("2 models: 1 local")).toBeVisible();
    await button("Apply 6 changes").click();
    await stored().toMatchObject({ models: [{ rpm: 5 }, { effectiveLane: "local" }] });

    await page.getByRole("row", { name: "groq:m" }).getByRole("checkbox").check();
    await button("Edit together").click();
    await page.getByLabel("No calls a minute").check();
    await button("Save").click();
    await stored().toMatchObject({ models: [{ rpm: null }, { effectiveLane: "local" }] });
  });
});
