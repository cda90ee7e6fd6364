import { randomInt } from "node:crypto";
import { text } from "node:stream/consumers";
import { request } from "undici";
import { standingReply } from "@/common/hub-api";
import { HEARTBEAT_MS } from "@/common/hub-timing";
import type { DemoClock } from "./clock";
import type { DemoAgent } from "./fleet";

const HOUR_MS = 3_600_000;

interface Stage {
  url: string;
  clock: DemoClock;
  stopped: AbortSignal;
}

async function post({ url }: Stage, { key }: DemoAgent, path: string, body: object) {
  const headers = { authorization: `Bearer ${key}`, "content-type": "application/json" };
  const reply = await request(url + path, { method: "POST", headers, body: JSON.stringify(body) });
  return { ok: reply.statusCode === 200, text: await text(reply.body) };
}

async function callModel(stage: Stage, agent: DemoAgent, stream: boolean): Promise<boolean> {
  const body = { model: agent.chain, stream, messages: [{ role: "user", content: "Carry on." }] };
  const reply = await post(stage, agent, "/v1/chat/completions", body);
  return reply.ok && (!stream || reply.text.includes("[DONE]"));
}

async function tellHub(stage: Stage, agent: DemoAgent, route: "heartbeat" | "progress", body = {}) {
  return standingReply.parse(JSON.parse((await post(stage, agent, `/hub/v1/${route}`, body)).text));
}

/** A few calls between two progress events. A hold that stops ends it; one that drains lets it finish. */
async function execute(stage: Stage, agent: DemoAgent): Promise<void> {
  const startedAtMs = stage.clock.now();
  await tellHub(stage, agent, "progress", { phase: "execution_started" });
  let isWell = true;
  for (let calls = randomInt(2, 5); isWell && calls > 0; calls--) {
    const { holds } = await tellHub(stage, agent, "heartbeat");
    isWell = !holds.some(({ mode }) => mode === "stop") && (await callModel(stage, agent, true));
  }
  const durationMs = stage.clock.now() - startedAtMs;
  await tellHub(stage, agent, "progress", {
    phase: "execution_finished",
    exitCode: isWell ? 0 : 1,
    durationMs,
  });
}

/** Works, rests and heartbeats until the demo stops. */
export async function runAgent(stage: Stage, agent: DemoAgent): Promise<void> {
  let restingBeats = randomInt(2);
  while (!stage.stopped.aborted) {
    try {
      const { held } = await tellHub(stage, agent, "heartbeat");
      if (held) restingBeats = 0;
      else if (restingBeats-- <= 0) {
        await execute(stage, agent);
        restingBeats = randomInt(1, 5);
      }
    } catch {
      // A visitor may revoke its key. Like a real agent it keeps knocking, and the dashboard shows it offline.
    }
    await stage.clock.wait(HEARTBEAT_MS);
  }
}

/** Real calls through the gateway until the clock reaches the present, so that the charts have a day to show. */
export async function liveThroughPast(stage: Stage, agents: DemoAgent[]): Promise<void> {
  while (stage.clock.isInPast) {
    const busyness = 2 + Math.sin(stage.clock.now() / (3 * HOUR_MS));
    await stage.clock.wait(Math.round(randomInt(15 * 60_000, 30 * 60_000) / busyness));
    for (const agent of agents) if (stage.clock.isInPast) await callModel(stage, agent, false);
  }
}
