import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { packagePath } from "@/common/package-root";
import { mockProvider } from "./support/fleet";
import { sendJson } from "./support/mock-provider";
import { OWNER_TOKEN, testServer } from "./support/server";
import { BUILT_CLI } from "./support/server-process";
import { scratchFolder } from "./support/storage";

const PAGES = [
  "README.md",
  ...readdirSync(packagePath("docs")).flatMap((file) => (file.endsWith(".md") ? `docs/${file}` : [])),
];
const read = (page) => readFileSync(packagePath(page), "utf8");

/** These run until they are stopped, or work on the user's own data folder. Only their options are checked. */
const NOT_RUN = /^lanekeeper (serve|worker|reset-password|backup|restore) /;

const LITELLM = "model_list:\n  - model_name: small\n    litellm_params: { model: ollama/qwen3:8b }\n";

test("every link between the pages leads to a file and a heading", () => {
  const anchors = (text) =>
    [...text.matchAll(/^#+ (.+)$/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = PAGES.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)].flatMap(([link, file, anchor]) => {
      const target = file ? join(dirname(page), file) : page;
      return existsSync(packagePath(target)) && (!anchor || anchors(read(target)).includes(anchor))
        ? []
        : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});

test("the manual's commands work, one after the other", { timeout: 240_000 }, async () => {
  const { url, api } = await testServer("sqlite");
  const listing = await mockProvider((response) =>
    sendJson(response, 200, { data: [{ id: "qwen3:8b" }], models: [{ name: "qwen3:8b" }] }),
  );
  const providers = Object.fromEntries(
    ["ollama", "openrouter", "anthropic"].map((name) => [name, { base_url: listing.url }]),
  );
  await api.registry.applyImport.mutate({ text: JSON.stringify({ version: 1, providers }) });

  const folder = scratchFolder();
  const registry = /```yaml\n([^`]+)```/.exec(read("README.md"))[1];
  const files = { "registry.yaml": registry, "model_registry.yaml": registry, "config.yaml": LITELLM };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const programs = { lanekeeper: `exec "${BUILT_CLI.join('" "')}" "$@"`, claude: "true", python: "true" };
  for (const [name, text] of Object.entries(programs))
    writeFileSync(join(folder, name), `#!/bin/sh\n${text}\n`, { mode: 0o755 });
  const { key } = await api.projects.set
    .mutate({ name: "docs", ceiling: "free" })
    .then(() => api.keys.create.mutate({ project: "docs" }));
  const env = {
    PATH: `${folder}:${process.env.PATH}`,
    HOME: folder,
    LANEKEEPER_URL: url,
    LANEKEEPER_TOKEN: OWNER_TOKEN,
    LANEKEEPER_KEY: key,
  };
  const sh = (line) =>
    execa("sh", ["-c", line], { cwd: folder, env, extendEnv: false, stdin: "ignore", reject: false });

  /** A task that an agent has ended as `outcome`, or else one that is queued. */
  async function task(outcome) {
    const { id } = await api.tasks.add.mutate({
      project: "docs",
      title: "An example",
      priority: outcome ? 100 : 0,
    });
    const hub = (route, body) =>
      fetch(`${url}/hub/v1/${route}`, {
        method: "POST",
        headers: { authorization: `Bearer ${key}`, "content-type": "application/json" },
        body: JSON.stringify(body),
      });
    if (outcome)
      await hub("finish", { leaseToken: (await (await hub("claim", {})).json()).leaseToken, outcome });
    return id;
  }
  const ids = {
    "key revoke": async () => (await api.keys.create.mutate({ project: "docs" })).id,
    "hold release": async () => (await api.holds.place.mutate({ scope: "fleet", reason: "An example" })).id,
    "task resume": () => task("waiting"),
    "task retry": () => task("failed"),
  };

  const failures = [];
  for (const page of PAGES) {
    for (const [line] of read(page).matchAll(/^lanekeeper .+$/gm)) {
      const [, noun, verb] = line.split(" ");
      if (NOT_RUN.test(line)) {
        const { stdout } = await sh(`lanekeeper ${noun} --help`);
        failures.push(
          ...(line.split(" -- ")[0].match(/--[\w-]+/g) ?? []).filter((option) => !stdout.includes(option)),
        );
        continue;
      }
      const id = / ID\b/.test(line) && (await (ids[`${noun} ${verb}`] ?? task)());
      const { exitCode, stderr } = await sh(id ? line.replace(" ID", ` ${id}`) : line);
      if (exitCode !== 0) failures.push(`${page}: ${line}: ${stderr}`);
    }
    for (const { id } of await api.holds.active.query()) await api.holds.release.mutate({ id });
  }
  expect(failures).toEqual([]);
  const { dropped } = await api.routing.explain.query({ model: "coder", project: "docs" });
  expect(dropped.at(-1)).toMatchObject({ model: "anthropic:claude-sonnet-4-6", reason: "above_ceiling" });
});
