import { setTimeout as sleep } from "node:timers/promises";
import { openBrowser, timePage } from "../support/browser.mjs";
import { figure, percentile } from "../support/report.mjs";

const PAGES = [
  "/",
  "/crossings",
  "/crossings?view=history&range=all",
  "/calls",
  "/agents",
  "/tasks",
  "/spend",
  "/projects",
  "/registry",
  "/audit",
];
const STORM_MS = 5000;
const STORM_CONNECTIONS = 8;

/** Returns a function that makes a call which its ceiling refuses: a blocked crossing, with no provider involved. */
async function crosser(server) {
  const { key } = await server.mutate("keys.create", { project: "storm" });
  return async (agent, variant = 0) => {
    const response = await fetch(`${server.url}/v1/chat/completions`, {
      method: "POST",
      headers: {
        authorization: `Bearer ${key}`,
        "content-type": "application/json",
        "x-lanekeeper-agent": agent,
      },
      body: JSON.stringify({ model: `paid:m${variant}`, messages: [{ role: "user", content: "Hello" }] }),
    });
    const text = await response.text();
    if (response.headers.get("x-lanekeeper-error") !== "cost_lane_ceiling_exceeded") throw new Error(text);
  };
}

async function timeEvent(page, cross) {
  const agent = `probe-${Date.now()}`;
  await sleep(700);
  const shown = page.waitForFunction(
    (text) => document.querySelector("tbody").textContent.includes(text) && Date.now(),
    agent,
  );
  const sentMs = Date.now();
  await cross(agent);
  return (await (await shown).jsonValue()) - sentMs;
}

async function storm(server, page, cross) {
  // A key each: past a key's hourly limit its refusals are only counted, and reach no list.
  const gusts = await Promise.all(Array.from({ length: STORM_CONNECTIONS }, () => crosser(server)));
  await page.evaluate(() => {
    window.longTasksMs = [];
    new PerformanceObserver((list) =>
      window.longTasksMs.push(...list.getEntries().map(({ duration }) => duration)),
    ).observe({ type: "longtask" });
  });
  const untilMs = Date.now() + STORM_MS;
  let sent = 0;
  const blow = async (gust) => {
    while (Date.now() < untilMs) await gust(`gust-${sent % 50}`, sent++ % 6);
  };
  await Promise.all(gusts.map(blow));
  // A tab that had stopped listening would have had no long tasks either.
  await timeEvent(page, cross);
  const longTasksMs = await page.evaluate(() => window.longTasksMs);
  return [
    ["Crossings a second in the storm", figure((sent * 1000) / STORM_MS), ""],
    ["Tasks over 50 ms in the tab during it", longTasksMs.length, ""],
    ["The longest of them, ms", figure(Math.max(0, ...longTasksMs)), ""],
  ];
}

export async function timeInBrowser(server, { repeats }) {
  const { newPage, close } = await openBrowser(server);
  async function repeated(count, measure) {
    const timesMs = [];
    while (timesMs.length < count) timesMs.push(await measure());
    return timesMs;
  }
  try {
    const rows = [];
    for (const path of PAGES) {
      const timesMs = await repeated(Math.min(repeats, 3), () => timePage(newPage, path));
      rows.push([`\`${path}\` usable, median ms`, figure(percentile(timesMs, 0.5)), "1,000"]);
    }
    const [page, cross] = [await newPage(), await crosser(server)];
    await page.goto("/crossings?view=history&range=30d");
    await page.locator("tbody tr").first().waitFor();
    const eventsMs = await repeated(repeats, () => timeEvent(page, cross));
    rows.push(["From a call to its crossing on screen, p95 ms", figure(percentile(eventsMs, 0.949)), "500"]);
    return [...rows, ...(await storm(server, page, cross))];
  } finally {
    await close();
  }
}
