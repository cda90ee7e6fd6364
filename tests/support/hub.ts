import { expect } from "vitest";
import { cappedProjects } from "@/server/routing/ceiling";
import { testFleet } from "./fleet";

const SWEEP_STEP_MS = 15_000;

/** An agent's side of the hub API. Each method resolves to the reply's JSON, with its `status`. */
export function hubClient(url, key, headers = {}) {
  async function send(method, path, body) {
    const response = await fetch(`${url}/hub/v1/${path}`, {
      method,
      headers: { authorization: `Bearer ${key}`, ...headers },
      body: typeof body === "string" ? body : JSON.stringify(body),
    });
    return { status: response.status, ...(await response.json()) };
  }
  const post = (path) => (body) => send("POST", path, body);
  return {
    get: (path) => send("GET", path),
    heartbeat: post("heartbeat"),
    claim: post("claim"),
    progress: post("progress"),
    finish: post("finish"),
    crossings: post("crossings"),
  };
}

export function sweep({ hub, policy }) {
  return hub.sweeper.sweep(cappedProjects(policy.current));
}

/** Moves the servers' one clock on, sweeping as often as a hub that never lost its database would. */
export async function letPass(servers, ms, afterEachStep = async () => {}) {
  await Promise.all(servers.map(sweep));
  for (let leftMs = ms; leftMs > 0; leftMs -= SWEEP_STEP_MS) {
    servers[0].clock.advance(Math.min(leftMs, SWEEP_STEP_MS));
    await Promise.all(servers.map(({ core }) => core.events.applyCommitted()));
    await afterEachStep();
    await Promise.all(servers.map(sweep));
  }
}

export const LEASE_LOST = { status: 409, error: { code: "lease_lost", message: expect.any(String) } };

/** `testFleet`, with `ada` as a hub client, a project key for more agents, and shorthands for tasks. */
export async function testHub(dialect, options) {
  const fleet = await testFleet(dialect, options);
  const { api, url } = fleet;
  const { key: projectKey } = await api.keys.create.mutate({ project: "docs" });
  return {
    ...fleet,
    projectKey,
    ada: hubClient(url, fleet.key),
    agent: (name, at = url) => hubClient(at, projectKey, { "x-lanekeeper-agent": name }),
    addTask: async (fields) =>
      (await api.tasks.add.mutate({ project: "docs", title: "Write", ...fields })).id,
    task: (id) => api.tasks.get.query({ id }),
    hold: (fields) => api.holds.place.mutate({ reason: "Wait", ...fields }),
    pass: (ms, afterEachStep) => letPass([fleet], ms, afterEachStep),
    /** A gateway call with a lease's token. */
    chatAs: (token, body) => fleet.chat(body, { headers: { authorization: `Bearer ${token}` } }),
  };
}
