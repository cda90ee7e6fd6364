import { randomInt } from "node:crypto";
import type { Stage } from "./agents";
import type { DemoAgent } from "./fleet";

const TITLES: Record<string, string[]> = {
  storefront: [
    "Fix the flaky checkout test",
    "Review the discount rules",
    "Triage last night's errors",
    "Speed up the product search",
    "Upgrade the payments client",
  ],
  analytics: ["Explain the dip in sign-ups", "Rewrite the churn query", "Draft the weekly report"],
  docs: [
    "Translate the quick start",
    "Check the guides for dead links",
    "Write the release notes",
    "Bring the API examples up to date",
  ],
  "private-notes": ["Index this week's notes", "Tag the meeting minutes", "Summarise the reading list"],
};

/** A project with this many queued gets no more, so that a hold does not leave a backlog without end. */
const MAX_QUEUED = 4;

export async function addTask({ admin }: Stage, project: string): Promise<void> {
  const titles = TITLES[project] ?? [];
  await admin.tasks.add.mutate({ project, title: titles[randomInt(titles.length)] ?? project });
}

/** Gives an agent's project about as much work as keeps that agent busy half of the time. */
export async function feedTasks(stage: Stage, { project }: DemoAgent): Promise<void> {
  while (!stage.stopped.aborted) {
    const { items } = await stage.admin.tasks.list.query({ project, state: "queued", limit: MAX_QUEUED });
    if (items.length < MAX_QUEUED) await addTask(stage, project);
    await stage.clock.wait(randomInt(8000, 40_000));
  }
}
