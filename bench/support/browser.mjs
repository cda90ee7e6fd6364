import { chromium } from "@playwright/test";
import { findChromium } from "../../scripts/test-tools.mjs";
import { OWNER_TOKEN } from "./lanekeeper.mjs";

/** Each page has a profile of its own, and is the owner's. */
export async function openBrowser(server) {
  const browser = await chromium.launch({
    executablePath: await findChromium(),
    args: [
      "--disable-background-networking",
      "--no-proxy-server",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ],
  });
  const newPage = () =>
    browser.newPage({
      baseURL: server.url,
      viewport: { width: 1360, height: 900 },
      extraHTTPHeaders: { authorization: `Bearer ${OWNER_TOKEN}` },
    });
  return { newPage, close: () => browser.close() };
}

/** Usable: it shows its content, and nothing on it is still loading. A new profile has nothing cached. */
export async function timePage(newPage, path, content = "tbody tr") {
  const page = await newPage();
  page.setDefaultTimeout(20_000);
  await page.goto(path, { waitUntil: "commit" });
  const usable = await page.waitForFunction(
    (selector) =>
      document.querySelector(selector) &&
      !document.querySelector('[aria-label="Loading"]') &&
      performance.now(),
    content,
  );
  const usableMs = await usable.jsonValue();
  await page.context().close();
  return usableMs;
}
