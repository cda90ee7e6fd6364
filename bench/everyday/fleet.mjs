// A fleet of the usual size, times `scale`. Everything in it is made through the product.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { applyLoad } from "../gateway/load.mjs";
import { startSubject } from "../gateway/subject.mjs";
import { WORKLOADS } from "../gateway/workloads.mjs";
import { scratchFolder } from "../support/processes.mjs";

export const USUAL = {
  models: 300,
  tools: 100,
  projects: 20,
  keys: 200,
  tasks: 1000,
  holds: 10,
  calls: 20_000,
};
export const EMAIL = "owner@example.com";

const times = (count, make) => Array.from({ length: count }, (_, n) => make(n));

async function inTurns(count, work) {
  let next = 0;
  const keepWorking = async () => {
    while (next < count) await work(next++);
  };
  await Promise.all(times(8, keepWorking));
}

/** A provider that only lists models, none of which the registry has. */
async function startCatalogue(count) {
  const pricing = (n) => ({ prompt: n % 4 ? "0.000001" : "0", completion: n % 4 ? "0.000004" : "0" });
  const data = times(count, (n) => ({
    id: `lab-${n % 30}/found-${n}`,
    context_length: 65_536,
    pricing: pricing(n),
  }));
  const server = createServer((_request, response) => response.end(JSON.stringify({ data })));
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${server.address().port}/v1`;
}

async function writeFiles(folder, { models, tools }) {
  const url = await startCatalogue(models);
  const model = (n) =>
    `  - id: shop:maker-${n % 40}/model-${n}\n    provider: shop\n    cost_lane: paid\n    price_in: 1\n    price_out: ${n % 50}.5\n`;
  const chain = (n) =>
    `  chain-${n}:\n    models: [${times(5, (at) => `shop:maker-${(n + at) % 40}/model-${n + at}`)}]\n`;
  const tool = (n) => `  tool_${n}:\n    execution_class: ${n % 2 ? "read" : "mutate"}\n`;
  const deployment = (n) =>
    `  - model_name: group-${n >> 2}\n    litellm_params:\n      model: openai/served-${n}\n      api_base: ${url}/${n % 5}\n`;
  const lines = (count, make) => times(count, make).join("");
  writeFileSync(
    join(folder, "registry.yaml"),
    `providers:\n  shop:\n    base_url: ${url}\nmodels:\n${lines(models, model)}chains:\n${lines(models / 10, chain)}tools:\n${lines(tools, tool)}`,
  );
  writeFileSync(join(folder, "litellm.yaml"), `model_list:\n${lines(models, deployment)}`);
}

export async function startFleet(mockUrl, scale) {
  const size = Object.fromEntries(Object.entries(USUAL).map(([name, count]) => [name, count * scale]));
  const [server, folder] = [await startSubject(mockUrl, { core: undefined }), scratchFolder()];
  await writeFiles(folder, size);
  const project = (n) => `team-${n % size.projects}`;
  const budget = { limitUsd: "20", per: "day" };
  await inTurns(size.projects, (n) =>
    server.mutate("projects.set", { name: project(n), ceiling: "paid", budget }),
  );
  await inTurns(size.keys, (n) => server.mutate("keys.create", { project: project(n), agent: `agent-${n}` }));
  await inTurns(size.tasks, (n) =>
    server.mutate("tasks.add", { project: project(n), title: `Write report ${n}` }),
  );
  await inTurns(size.holds, (n) =>
    server.mutate("holds.place", { scope: "agent", agent: `agent-${n + 1}`, reason: "A review" }),
  );
  const { url } = await server.mutate("people.invite", { label: "owner", role: "owner" });
  await server.mutate("session.join", {
    token: new URL(url).hash.slice(1),
    name: "Owner",
    email: EMAIL,
    password: randomUUID(),
  });

  const lanes = WORKLOADS.filter(({ id }) => ["small", "crossing", "paid"].includes(id));
  for (let calls = 0; calls < size.calls; )
    for (const lane of lanes)
      calls += (await applyLoad(server.port, server.request(lane), { connections: 32, seconds: 0.5 })).count;
  return { ...server, folder };
}
