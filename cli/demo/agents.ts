import { randomInt } from "node:crypto";
import { request } from "undici";
import { endAs, type Handler } from "@/client/handler";
import { work } from "@/client/work";
import type { DemoClock } from "./clock";
import type { Admin, DemoAgent } from "./fleet";

/** A byte for each token that the provider may bill, or its calls would cost more than a budget reserves for them. */
const PROMPT = "Carry on. ".repeat(7000);

export interface Stage {
  url: string;
  admin: Admin;
  clock: DemoClock;
  stopped: AbortSignal;
}

/** Whether the call was answered in full. */
export async function callModel(
  { url, clock }: Stage,
  key: string,
  chain: string,
  signal?: AbortSignal,
): Promise<boolean> {
  const stream = !clock.isInPast;
  const reply = await request(`${url}/v1/chat/completions`, {
    signal,
    method: "POST",
    headers: { authorization: `Bearer ${key}`, "content-type": "application/json" },
    body: JSON.stringify({ model: chain, stream, messages: [{ role: "user", content: PROMPT }] }),
  });
  const text = await reply.body.text();
  return reply.statusCode === 200 && (!stream || text.includes("[DONE]"));
}

/** A few calls with the lease's token. Now and then a task stops to wait for a person. */
function doTask(stage: Stage, { chain }: DemoAgent): Handler {
  return async ({ lastResult }, { leaseToken, signal }) => {
    const steps = randomInt(2, 5);
    for (let step = 1; step <= steps; step++)
      if (!(await callModel(stage, leaseToken, chain, signal)))
        return endAs("failed", `No model answered at step ${step}.`);
    if (!lastResult && randomInt(25) === 0) return endAs("waiting", "Ready for review. Resume it to go on.");
    return `Done in ${steps} steps.`;
  };
}

/** A worker on the SDK, until the demo stops. */
export async function runAgent(stage: Stage, agent: DemoAgent): Promise<void> {
  const { url, stopped: signal } = stage;
  // A visitor may revoke its key. The worker then ends, and the dashboard shows it offline.
  await work(doTask(stage, agent), { url, key: agent.key, signal, log: () => {} }).catch(() => {});
}
