import { test } from "vitest";
import { expect, inBrowser, openAsOwner } from "@/tests/support/browser";
import { testFleet } from "@/tests/support/fleet";
import { dialog, row } from "./owner-steps";

const heading = (page, name) => page.getByRole("heading", { level: 1, name });

const WAYS = {
  "a link": {
    leave: (page) => page.getByRole("navigation").getByRole("link", { name: "Holds" }).click(),
    arrival: (page) => heading(page, "Holds"),
    path: "/holds",
  },
  "a shortcut": {
    async leave(page) {
      await page.getByRole("searchbox").blur();
      await page.keyboard.type("gp");
    },
    arrival: (page) => heading(page, "Projects"),
    path: "/projects",
  },
  "the palette": {
    async leave(page) {
      await page.keyboard.press("Control+k");
      await page.getByRole("combobox", { name: "Search" }).fill("free:");
      await page.getByRole("option", { name: "free:m" }).click();
    },
    arrival: (page) => dialog(page, "free:m"),
    path: "/registry?model=free%3Am",
  },
};

inBrowser("leaving a filter that has not reached the address yet", () => {
  test.for(Object.keys(WAYS))("%s still arrives, over a slow network", async (way) => {
    const { leave, arrival, path } = WAYS[way];
    const page = await openAsOwner(await testFleet("sqlite"), "/");
    let release;
    const released = new Promise((resolve) => (release = resolve));
    await page.route(/\.txt\?/, (route) => released.then(() => route.continue()));
    await page.clock.install();
    await page.goto("/registry");
    await expect(row(page, "free:m")).toBeVisible();

    await page.clock.pauseAt(Date.now() + 60_000);
    await page.getByRole("searchbox").fill("gh");
    await expect(row(page, "free:m")).toBeHidden();
    await leave(page);
    await page.clock.runFor(1000);
    await page.clock.resume();
    release();

    await expect(arrival(page)).toBeVisible();
    await expect(page).toHaveURL(path);
    await page.goBack();
    await expect(page).toHaveURL("/registry");
    await expect(row(page, "free:m")).toBeVisible();
  });
});
