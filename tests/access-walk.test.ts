import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { EventSourceParserStream } from "eventsource-parser/stream";
import { request } from "undici";
import { expect, onTestFinished, test } from "vitest";
import { OWN_TOOLS } from "@/common/hints/tools";
import { appRouter } from "@/server/api/trpc/router";
import { ADMITS, PROCEDURES, ROUTES } from "./access-walk-table";
import { hubClient } from "./support/hub";
import { mcpRequest } from "./support/mcp";
import { person, withToken } from "./support/people";
import { OWNER_TOKEN, testServer } from "./support/server";
import { statusBeforeBody } from "./support/status-before-body";
import { onBothDatabases } from "./support/storage";

const UNLISTED = "list it in tests/access-walk-table.ts";
const fillIn = (url) => url.replace(/:\w+|\*/g, "x");
const bearer = (token) => ({ authorization: `Bearer ${token}` });

async function serverAndRoutes(dialect) {
  const routes = [];
  const watch = ({ fastify }) =>
    fastify.addHook("onRoute", ({ method, url }) => routes.push(...[method].flat().map((one) => [one, url])));
  subscribe("fastify.initialization", watch);
  const server = await testServer(dialect).finally(() => unsubscribe("fastify.initialization", watch));
  return { server, routes };
}

/** A key of this project, with a lease that it holds and a run that it has started. */
async function keyAtWork({ api, url }, project) {
  const { key } = await api.keys.create.mutate({ project });
  const hub = hubClient(url, key);
  const { id: taskId } = await api.tasks.add.mutate({ project, title: "Walk" });
  const { leaseToken } = await hub.claim();
  const headers = { ...bearer(key), "content-type": "application/json" };
  const started = await request(`${url}/hub/v1/runs`, { method: "POST", headers, body: '{"program":"sh"}' });
  const run = await started.body.json();
  expect([leaseToken, run]).toEqual([expect.any(String), expect.objectContaining({ ceiling: "free" })]);
  // A walk on a busy machine can outlast both.
  const renewal = setInterval(() => {
    hub.heartbeat({ leaseToken }).catch(() => {});
    send(`${url}/hub/v1/runs/renew`, "POST", bearer(run.controlToken))
      .then(statusOf)
      .catch(() => {});
  }, 5000);
  onTestFinished(() => clearInterval(renewal));
  return { key, hub, taskId, leaseToken, run };
}

/** Every kind of caller, as `[name, what it counts as, headers]`. */
async function everyCaller(server) {
  const { projects, keys, tokens, people } = server.api;
  const callers = [
    ["nobody", "stranger", {}],
    ["an invented token", "stranger", bearer("lk_api_invented")],
    ["the owner token", "owner", bearer(OWNER_TOKEN)],
  ];
  for (const role of ["viewer", "operator", "owner"]) {
    const login = await person(server, role);
    callers.push(
      [`${role}'s login`, role, login.headers],
      [`${role}'s token`, role, (await withToken(server, login)).headers],
    );
    const revoked = await withToken(server, login);
    await revoked.api.people.list.query();
    await tokens.revoke.mutate({ id: revoked.id });
    callers.push([`${role}'s revoked token`, "stranger", revoked.headers]);
  }
  const removed = await person(server, "owner", "removed");
  callers.push(
    ["a removed owner's login", "stranger", removed.headers],
    ["a removed owner's token", "stranger", (await withToken(server, removed)).headers],
  );
  await people.remove.mutate({ id: removed.id });

  for (const name of ["ours", "theirs"]) await projects.set.mutate({ name, ceiling: "free" });
  const newKey = async (input) => bearer((await keys.create.mutate(input)).key);
  const revoked = await keys.create.mutate({ project: "ours" });
  await server.keys.find(revoked.key);
  await keys.revoke.mutate({ id: revoked.id });
  const [live, over] = [await keyAtWork(server, "ours"), await keyAtWork(server, "ours")];
  for (const token of [over.leaseToken, over.run.key]) await server.keys.find(token);
  await server.api.tasks.cancel.mutate({ id: over.taskId });
  await server.api.runs.revoke.mutate({ id: over.run.id });
  return callers.concat([
    ["a lease token", "lent key", bearer(live.leaseToken)],
    ["a lost lease's token", "stranger", bearer(over.leaseToken)],
    ["a run's key", "lent key", bearer(live.run.key)],
    ["a revoked run's key", "stranger", bearer(over.run.key)],
    ["a run's control token", "control token", bearer(live.run.controlToken)],
    ["a project key", "key", await newKey({ project: "ours" })],
    ["an agent key", "key", await newKey({ project: "ours", agent: "scout" })],
    ["another project's key", "key", await newKey({ project: "theirs" })],
    ["a revoked key", "stranger", bearer(revoked.key)],
  ]);
}

/** The body is a number, which nothing accepts: a caller who is let in gets 400, and changes nothing. */
function send(url, method, headers) {
  if (["GET", "HEAD"].includes(method)) return request(url, { method, headers });
  // A claim's body is read before its caller is judged. No task is queued.
  const body = url.endsWith("/claim") ? "{}" : "0";
  return request(url, { method, headers: { ...headers, "content-type": "application/json" }, body });
}

async function statusOf({ statusCode, headers, body }) {
  await body.dump();
  return headers["x-lanekeeper-error"] === "lease_lost" ? 403 : statusCode;
}

/** A refused subscription is a 200 whose first event is the error. */
async function streamStatusOf({ body }) {
  for await (const { event, data } of ReadableStream.from(body)
    .pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream()))
    if (event !== "connected") return event === "serialized-error" ? JSON.parse(data).data.httpStatus : 200;
}

/** One line for each caller whom `ask` does not treat as the table's `word` says. */
async function mistakes(callers, door, word, ask) {
  const found = [];
  for (const [name, kind, headers] of callers) {
    const status = await ask(headers);
    const isRefused = status === 401 || status === 403;
    if (status >= 500 || isRefused === ADMITS[word].includes(kind))
      found.push(`${door} answers ${status} to ${name}`);
  }
  return found;
}

onBothDatabases("the access walk", (dialect) => {
  test("every procedure lets in whom the table says, and nobody else", { timeout: 120_000 }, async () => {
    const procedures = appRouter._def.procedures;
    expect(Object.keys(procedures).sort(), UNLISTED).toEqual(Object.keys(PROCEDURES).sort());
    const server = await testServer(dialect);
    const callers = await everyCaller(server);
    const found = [];
    for (const [path, word] of Object.entries(PROCEDURES)) {
      const { type } = procedures[path]._def;
      const ask = (headers) =>
        send(`${server.url}/api/trpc/${path}`, type === "mutation" ? "POST" : "GET", headers).then(
          type === "subscription" ? streamStatusOf : statusOf,
        );
      found.push(...(await mistakes(callers, path, word, ask)));
    }
    expect(found).toEqual([]);
  });

  test("every route lets in whom the table says, and nobody else", { timeout: 120_000 }, async () => {
    const { server, routes } = await serverAndRoutes(dialect);
    const lineOf = ([method, url]) =>
      `ALL ${url}` in ROUTES ? `ALL ${url}` : `${method === "HEAD" ? "GET" : method} ${url}`;
    expect([...new Set(routes.map(lineOf))].sort(), UNLISTED).toEqual(Object.keys(ROUTES).sort());
    const callers = await everyCaller(server);
    const found = [];
    // Last, since it ends the callers' logins.
    const isSignOut = ([, url]) => Number(url.endsWith("/sign-out"));
    for (const route of routes.toSorted((a, b) => isSignOut(a) - isSignOut(b))) {
      const [method, url] = route;
      const ask = (headers) => send(server.url + fillIn(url), method, headers).then(statusOf);
      found.push(...(await mistakes(callers, route.join(" "), ROUTES[lineOf(route)], ask)));
    }
    expect(found).toEqual([]);
  });
});

test("a lease and a hand-off are out of reach of another project's keys, leases and runs", async () => {
  const server = await testServer("sqlite");
  for (const name of ["ours", "theirs"]) await server.api.projects.set.mutate({ name, ceiling: "free" });
  const [ours, theirs] = [await keyAtWork(server, "ours"), await keyAtWork(server, "theirs")];
  const mcp = (key, method, params) => mcpRequest(server.url, key, method, params, { tasks: true });
  const delegation = { name: OWN_TOOLS.delegate, arguments: { objective: "Do" } };
  const { taskId } = (await mcp(ours.key, "tools/call", delegation)).result;
  const { leaseToken } = ours;

  async function reach(key) {
    const hub = hubClient(server.url, key);
    const checked = await mcp(key, "tools/call", { name: OWN_TOOLS.checkHandoff, arguments: { taskId } });
    return [
      !checked.result.isError,
      "result" in (await mcp(key, "tasks/get", { taskId })),
      "result" in (await mcp(key, "tasks/cancel", { taskId })),
      (await hub.heartbeat({ leaseToken })).status === 200,
      (await hub.progress({ leaseToken, phase: "execution_started" })).status === 200,
      (await hub.finish({ leaseToken, outcome: "completed" })).status === 200,
    ];
  }
  for (const key of [theirs.key, theirs.leaseToken, theirs.run.key])
    expect(await reach(key)).not.toContain(true);
  expect(await reach(ours.key)).not.toContain(false);
});

test("no route waits for a large body from a stranger", async () => {
  const { server, routes } = await serverAndRoutes("sqlite");
  for (const [, url] of routes.filter(([method]) => method === "POST"))
    for (const claim of [{}, bearer("lk_key_invented")])
      expect(
        await statusBeforeBody(server, fillIn(url), { ...claim, "content-length": 20_000 }),
        url,
      ).toBeOneOf([401, 404, 413]);
});
