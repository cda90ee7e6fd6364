import { readdirSync } from "node:fs";
import { openBrowser, timePage } from "../support/browser.mjs";
import { percentile } from "../support/report.mjs";

const folders = readdirSync("app/(dashboard)", { withFileTypes: true }).filter((each) => each.isDirectory());
const PATHS = ["/", ...folders.map(({ name }) => `/${name}`)];
/** The fleet gives these no rows. */
const CONTENT = { "/connect": "h1", "/runs": "h1", "/holds": "h1", "/settings": "h1" };

/** Until each page is usable, in ms: the median of three. */
export async function timePages(fleet) {
  const { newPage, close } = await openBrowser(fleet);
  const timesMs = [];
  for (const path of PATHS) {
    const runs = [];
    while (runs.length < 3) runs.push(await timePage(newPage, path, CONTENT[path]));
    timesMs.push([`The page \`${path}\``, percentile(runs, 0.5)]);
  }
  await close();
  return timesMs;
}
