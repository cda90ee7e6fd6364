import { randomInt } from "node:crypto";
import { HubClient } from "@/client/hub-client";
import type { Lane } from "@/common/lanes";
import { callModel, type Stage } from "./agents";
import type { DemoAgent } from "./fleet";
import { addTask } from "./tasks";

const HOUR_MS = 3_600_000;

/** One is started every few hours. The one without calls shows an unverified receipt. */
const RUNS: { program: string; ceiling: Lane; budgetUsd?: string; calls: number }[] = [
  { program: "nightly-evals", ceiling: "free", calls: 12 },
  { program: "check-links", ceiling: "free", calls: 0 },
  { program: "backfill-summaries", ceiling: "paid", budgetUsd: "5", calls: 16 },
  { program: "pytest", ceiling: "local", calls: 6 },
];

async function pastTask(stage: Stage, { project, key, chain }: DemoAgent): Promise<void> {
  const hub = new HubClient({ url: stage.url, key });
  await addTask(stage, project);
  const claim = await hub.claim();
  if (claim.outcome !== "claimed") return;
  const { leaseToken } = claim;
  const isWell = await callModel(stage, leaseToken, chain);
  await hub.finish({ leaseToken, outcome: isWell ? "completed" : "failed" });
}

async function pastRun(stage: Stage, { calls, ...terms }: (typeof RUNS)[number]): Promise<void> {
  const run = await stage.admin.runs.start.mutate({ project: "storefront", ...terms });
  for (let call = 0; call < calls; call++) await callModel(stage, run.key, "coder");
  await new HubClient({ url: stage.url, key: run.controlToken }).request("runs/finish", { exitCode: 0 });
}

/** Real calls, tasks and runs until the clock reaches the present, so that the pages have a day to show. */
export async function liveThroughPast(stage: Stage, agents: DemoAgent[]): Promise<void> {
  const { clock } = stage;
  const startedAtMs = clock.now();
  for (let runs = 0; clock.isInPast; ) {
    const busyness = 2 + Math.sin(clock.now() / (3 * HOUR_MS));
    await clock.wait(Math.round(randomInt(15 * 60_000, 30 * 60_000) / busyness));
    for (const agent of agents) {
      if (!clock.isInPast) return;
      await (randomInt(12) === 0 ? pastTask(stage, agent) : callModel(stage, agent.key, agent.chain));
    }
    const run = RUNS[runs];
    if (run && clock.now() - startedAtMs > (runs + 1) * 5 * HOUR_MS) {
      await pastRun(stage, run);
      runs++;
    }
  }
}
