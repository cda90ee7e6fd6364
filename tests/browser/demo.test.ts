import { readdirSync } from "node:fs";
import { test } from "vitest";
import { adminClient } from "@/cli/admin-client";
import { expect, inBrowser, openPage } from "@/tests/support/browser";
import { BUILT_CLI, startProcess } from "@/tests/support/server-process";
import { scratchFolder } from "@/tests/support/storage";
import { goTo, press, row } from "./owner-steps";

const USERS_TOKEN = "the-users-own-owner-token-0123456789abcdef";

inBrowser("lanekeeper demo", () => {
  test("its link opens a living fleet that obeys holds, whatever the user's settings, and it leaves nothing", async () => {
    const home = scratchFolder();
    const demo = startProcess([...BUILT_CLI, "demo", "--port", "0"], {
      env: {
        HOME: home,
        TMPDIR: home,
        LANEKEEPER_DATABASE_URL: "not a database",
        LANEKEEPER_MAX_COST_LANE: "local",
        LANEKEEPER_OWNER_TOKEN: USERS_TOKEN,
      },
    });
    const token = await demo.printed(/LANEKEEPER_TOKEN=(\S+)\n/, 120_000);
    const link = await demo.printed(/signs you in: (\S+)\n/);
    const url = new URL(link).origin;
    const api = adminClient(url, token);
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:/);
    await expect(adminClient(url, USERS_TOKEN).projects.list.query()).rejects.toMatchObject({
      data: { httpStatus: 401 },
    });

    const { items } = await api.crossings.list.query({ limit: 200 });
    expect(items.map(({ outcome, toLane }) => `${outcome} to ${toLane}`)).toEqual(
      expect.arrayContaining(["crossed to free", "crossed to paid", "blocked to paid"]),
    );
    expect(Number((await api.projects.show.query({ name: "storefront" })).spentUsd)).toBeGreaterThan(0);
    expect((await api.projects.show.query({ name: "docs" })).spentUsd).toBe("0.00");

    const discovery = await api.registry.discover.mutate({ provider: "free-cloud" });
    expect(discovery).toMatchObject({ problem: null, listed: 53 });

    const page = await openPage({ url }, { expectedErrors: [/401.*sign-in/] });
    await page.goto("/demo#a-guess-at-the-secret");
    await expect(page.getByRole("heading", { name: "This link opens no demo" })).toBeVisible();
    await page.goto(link);
    await expect(page.getByText("The agents, providers and dollars here are simulated")).toBeVisible();

    await goTo(page, "Agents");
    await expect(row(page, "crawler")).toContainText("Held");
    const phaseOfCrawler = async () => (await api.agents.list.query({ search: "crawler" })).items[0].phase;
    expect(await phaseOfCrawler()).toBeNull();
    await press(page, "Release");
    const addWork = () => api.tasks.add.mutate({ project: "docs", title: "Crawl" });
    await Promise.all(Array.from({ length: 9 }, addWork));
    await expect.poll(phaseOfCrawler).not.toBeNull();
    const isDoneByWorker = ({ state, calls }) => state === "completed" && calls > 1;
    await expect
      .poll(async () => (await api.tasks.list.query({})).items.some(isDoneByWorker), { timeout: 60_000 })
      .toBe(true);

    await goTo(page, "Runs");
    await expect(row(page, "check-links")).toContainText("Unverified");
    await row(page, "nightly-evals").click();
    await expect(page.getByRole("dialog")).toContainText(/Spent\$0\.00.*covers calls through the gateway/);

    await page.close();
    expect(readdirSync(home)).toHaveLength(1);
    expect((await demo.stop("SIGINT")).exitCode).toBe(0);
    expect(readdirSync(home)).toEqual([]);
  });
});
