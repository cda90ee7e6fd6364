import { chromium, expect as playwrightExpect } from "@playwright/test";
import { afterAll, describe, inject, onTestFinished } from "vitest";
import { packagePath } from "@/common/package-root";
import { person } from "./people";
import { OWNER_TOKEN } from "./server";

const PATIENCE_MS = 20_000;

/** Playwright's `expect`, whose checks of a page wait until they hold. */
export const expect = playwrightExpect.configure({ timeout: PATIENCE_MS });

let browser;

/** A suite that needs Chromium. Its tests share one browser. */
export function inBrowser(title, suite, timeout = 180_000) {
  describe.skipIf(!inject("chromium"))(title, { timeout }, () => {
    afterAll(async () => {
      await (await browser)?.close();
      browser = undefined;
    });
    suite();
  });
}

function launch() {
  return chromium.launch({
    executablePath: inject("chromium"),
    // No name resolves, so neither Chromium nor a page can reach past this machine.
    args: [
      "--disable-background-networking",
      "--disable-quic",
      "--no-proxy-server",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    ],
  });
}

/**
 * A page in a new profile, for the length of the test. An error on its console fails the test unless it matches a
 * pattern in `expectedErrors`, which the test may add to later. A failed test leaves a picture in test-results/.
 */
export async function openPage(server, { expectedErrors = [], ...options } = {}) {
  browser ??= launch();
  const context = await (await browser).newContext({
    baseURL: server.url,
    viewport: { width: 1360, height: 900 },
    reducedMotion: "reduce",
    ...options,
  });
  context.setDefaultTimeout(PATIENCE_MS);
  const errors = [];
  function report(text) {
    if (!expectedErrors.some((pattern) => pattern.test(text))) errors.push(text);
  }
  context.on("weberror", (thrown) => report(thrown.error().stack));
  context.on("console", (message) => {
    if (message.type() === "error") report(`${message.text()} (${message.location().url})`);
  });
  const page = await context.newPage();

  onTestFinished(async ({ task }) => {
    if (errors.length > 0 || task.result.state === "fail") {
      const name = task.fullTestName.replace(/\W+/g, "-").slice(0, 150);
      await page.screenshot({ path: packagePath("test-results", `${name}.png`) }).catch(() => {});
    }
    await context.close();
    expect(errors, "errors on the browser's console").toEqual([]);
  });
  return page;
}

/** A page that is the owner without signing in, opened at `path`. */
export async function openAsOwner(server, path, options) {
  const extraHTTPHeaders = { authorization: `Bearer ${OWNER_TOKEN}` };
  const page = await openPage(server, { extraHTTPHeaders, ...options });
  await page.goto(path);
  return page;
}

/** With a login cookie, which a download carries, unlike the headers that Playwright adds. */
export async function openAsPerson(server, role, path, options) {
  const [name, value] = (await person(server, role)).headers.cookie.split("=");
  const page = await openPage(server, options);
  await page.context().addCookies([{ name, value, url: server.url }]);
  await page.goto(path);
  return page;
}

export const PHONE = { width: 375, height: 740 };
