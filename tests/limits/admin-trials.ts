import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { request } from "undici";
import { runCli } from "@/tests/support/cli";
import { PASSWORD } from "@/tests/support/people";
import { scratchFolder } from "@/tests/support/storage";
import { alike, filling, list, mutate, nested, outcomeOf, padded, post, query, text, unless } from "./trial";

const JSON_TYPE = { "content-type": "application/json" };
const SIGN_IN = "/api/auth/sign-in/email";
const task = (rig, fields) => mutate(rig, "tasks.add", { project: "docs", title: "Try", ...fields });
const webhook = (rig, fields) => ({ name: "hook", url: rig.paid.url, kinds: ["hold_old"], ...fields });
const byName = (count, value) => Object.fromEntries(list(count, (index) => [`n${index}`, value]));
const modelsOf = (count) => list(count, (index) => ({ id: `local:n${index}`, provider: "local" }));

async function joinAs(rig, fields) {
  const form = { token: "none", name: "Ann", email: "ann@example.com", password: PASSWORD, ...fields };
  return unless("link", await post(rig, "/api/trpc/session.join", form, JSON_TYPE));
}

const preview = (rig, file) =>
  mutate(rig, "registry.previewImport", {
    text: typeof file === "string" ? file : JSON.stringify({ version: 1, ...file }),
  });
/** For YAML that is no registry. That it is read far enough to say so is what counts. */
const yaml = async (rig, source) => unless("extra", await preview(rig, source));
const chain = (rig, fields, more) =>
  preview(rig, { chains: { c: { models: ["local:m"], ...fields } }, ...more });

export const ADMIN_TRIALS = {
  "A person's request": (n, rig) => mutate(rig, "alerts.dismiss", padded({ ids: [] }, n)),
  "Values in a person's request": async (n, rig) =>
    unless("ids", await mutate(rig, "alerts.dismiss", { ids: list(n - 1, () => 0) })),
  "Anyone else's request": async (n, rig) =>
    unless("link", await post(rig, "/api/trpc/session.openLink", padded({ token: "none" }, n), JSON_TYPE)),
  "A sign-in": async (n, rig) =>
    unless(
      "Invalid",
      await post(rig, SIGN_IN, padded({}, n), { ...JSON_TYPE, "x-forwarded-for": "192.0.2.1" }),
    ),
  "Wrong passwords from one address, in 5 minutes": filling((rig) => ({
    step: async () =>
      unless("Invalid", await post(rig, SIGN_IN, { email: "ann@example.com", password: "wrong" }, JSON_TYPE)),
  })),
  "A password, in characters": (n, rig) => joinAs(rig, { password: text(n) }),
  "An email address, in characters": (n, rig) => joinAs(rig, { email: `${text(n - 12)}@example.com` }),
  "Procedures in a batch": (n, { url }) =>
    request(`${url}/api/trpc/${list(n, () => "session.current")}?batch=1`).then(outcomeOf),
  "Rows in a page": (limit, rig) =>
    alike(...["calls", "tasks", "runs", "audit"].map((name) => query(rig, `${name}.list`, { limit }))),
  "Rows in a page of crossings": (limit, rig) => query(rig, "crossings.list", { limit }),
  "Incidents or alerts closed at once": (n, rig) => {
    const ids = list(n, String);
    const acknowledged = mutate(rig, "crossings.acknowledge", { ids }).then((said) =>
      unless("no incident", said),
    );
    return alike(mutate(rig, "alerts.dismiss", { ids }), acknowledged);
  },
  "The name of a project, person, token or webhook, in characters": (n, rig) => {
    const name = text(n);
    return alike(
      mutate(rig, "projects.set", { name, ceiling: "free" }),
      joinAs(rig, { name }),
      mutate(rig, "tokens.create", { name }).then((said) => unless("has no account", said)),
      mutate(rig, "webhooks.create", webhook(rig, { name })),
    );
  },
  "An executor's name, in characters": (n, rig) => task(rig, { executor: text(n) }),
  "A task's title or a hold's reason, in characters": (n, rig) =>
    alike(
      task(rig, { title: text(n) }),
      mutate(rig, "holds.place", { scope: "project", project: text(80), reason: text(n) }),
    ),
  "A task's key or a search, in characters": (n, rig) =>
    alike(task(rig, { clientKey: text(n) }), query(rig, "tasks.list", { search: text(n) })),
  "A task's input, in characters": (n, rig) => task(rig, { input: "語".repeat(n) }),
  "A webhook's URL, in characters": (n, rig) =>
    mutate(rig, "webhooks.create", webhook(rig, { name: "long", url: `${rig.paid.url}/`.padEnd(n, "x") })),
  Webhooks: async (n, rig) => {
    let outcome;
    for (let count = await rig.count("Webhook"); count < n; count++)
      outcome ??= await mutate(rig, "webhooks.create", webhook(rig, { name: `hook ${count}` }));
    return outcome;
  },
  "A row in a backup": async (n, rig) => {
    const folder = scratchFolder();
    const head = { format: "lanekeeper-backup-1", takenAt: new Date(), migrations: ["0001-initial"] };
    const lines = [
      head,
      { table: "Counter", columns: ["name", "value"] },
      padded(["a", 1], n),
      { endAfterRows: 1 },
    ];
    const file = lines.map((line) => `${typeof line === "string" ? line : JSON.stringify(line)}\n`).join("");
    writeFileSync(join(folder, "backup"), gzipSync(file, { level: 1 }));
    const { exitCode, stderr } = await runCli(
      rig,
      ["restore", join(folder, "backup"), "--data", join(folder, "data")],
      { env: rig.capped },
    );
    return exitCode === 0 ? undefined : stderr;
  },

  "A file to import": (n, rig) => preview(rig, padded({ version: 1 }, n)),
  // Each value counts one more than its text, and the rest of this file counts 16.
  "The same with its YAML aliases expanded": (n, rig) => {
    const [times, length] = [1000, Math.floor((n - 16) / 1000) - 1];
    const rest = n - 16 - times * (length + 1);
    return yaml(rig, `extra: [&a ${text(length)}, ${"*a, ".repeat(times - 1)}${text(rest + 7)}]`);
  },
  "Levels of nesting in a file": (n, rig) => yaml(rig, `extra: ${nested(n - 1)}`),
  "Values in a file": (n, rig) => yaml(rig, `extra: [${"0,".repeat(n - 2)}0]`),
  Models: async (n, rig) => preview(rig, { models: modelsOf(n - (await rig.count("Model"))) }),
  "Tools with a hint": (n, rig) => preview(rig, { tools: byName(n, { risk: "low" }) }),
  "Providers, chains or executors": async (n, rig) =>
    alike(
      preview(rig, { providers: byName(n - (await rig.count("Provider")), { base_url: rig.local.url }) }),
      preview(rig, { chains: byName(n - (await rig.count("Chain")), { models: ["local:m"] }) }),
      preview(rig, { executors: byName(n, { description: "Works" }) }),
    ),
  "Models in a chain": (n, rig) =>
    chain(rig, { models: modelsOf(n).map(({ id }) => id) }, { models: modelsOf(n) }),
  "Aliases of a chain": (n, rig) => chain(rig, { aliases: list(n, (index) => `a${index}`) }),
  "A provider's name, in characters": (n, rig) =>
    preview(rig, { providers: { [text(n)]: { base_url: rig.local.url } } }),
  "A chain's name, in characters": (n, rig) =>
    preview(rig, { chains: { [text(n)]: { models: ["local:m"] } } }),
  "A model's name or an alias, in characters": (n, rig) =>
    alike(preview(rig, { models: [{ id: `local:${text(n)}` }] }), chain(rig, { aliases: [text(n)] })),
  "A lane's evidence, in characters": (n, rig) =>
    preview(rig, { models: [{ id: "local:m", evidence: text(n) }] }),
  "A credential, in characters": (n, rig) =>
    mutate(rig, "registry.previewEdit", { providers: [{ id: "paid", set: { apiKey: text(n) } }] }),
};
