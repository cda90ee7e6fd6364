import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { packagePath } from "@/common/package-root";
import { answers } from "@/tests/support/mock-provider";
import { ADMIN_TRIALS } from "./admin-trials";
import { GATEWAY_TRIALS } from "./gateway-trials";
import { HUB_TRIALS } from "./hub-trials";
import { cappedRig, HEAP_MB } from "./rig";
import { bearer, list, newKey, post, QUIETLY, text } from "./trial";

const TRIALS = { ...GATEWAY_TRIALS, ...HUB_TRIALS, ...ADMIN_TRIALS };
/** Buffers, code and the database's thread are outside the heap. */
const MAX_RESIDENT_MB = 2048;
/** Node and tRPC word these refusals, and give no figure. */
const WORDED_BY_OTHERS = { "Its headers": "header size", "Procedures in a batch": "exceeds maximum size" };

const PAGE = readFileSync(packagePath("docs", "limits.md"), "utf8");
const ROWS = [...PAGE.matchAll(/^\| (?!\*\*|Of )(.+) \| (.+) \| (.+) \|$/gm)].map(([, of, limit, past]) => {
  const figure = limit.replaceAll(",", "");
  const n = Number.parseInt(figure, 10) * ({ KB: 2 ** 10, MB: 2 ** 20 }[figure.slice(-2)] ?? 1);
  return { name: of.replace(/\[(.+?)\]\(.+?\)/, "$1"), figure, n, past };
});

function wording({ name, figure, past }) {
  if (!/^\d|^Refused|fails$/.test(past)) return QUIETLY;
  return new RegExp(`^${/^\d+/.exec(past) ?? ""}.*\\b${WORDED_BY_OTHERS[name] ?? figure}\\b`, "s");
}

test("the manual lists the limits that are tried, and no others", () => {
  expect(ROWS.map(({ name }) => name).sort()).toEqual(Object.keys(TRIALS).sort());
  expect(PAGE).toContain(`capped at ${HEAP_MB} MB`);
});

test("each limit accepts its figure and not one more, on a server that lives on", {
  timeout: 480_000,
}, async () => {
  const rig = await cappedRig();
  const rows = new Map(ROWS.map((row) => [row.name, row]));
  for (const [name, trial] of Object.entries(TRIALS)) {
    const row = rows.get(name);
    rig.local.will(answers());
    expect.soft(await trial(row.n, rig), `${name}, at ${row.figure}`).toBeUndefined();
    expect.soft(String(await trial(row.n + 1, rig)), `${name}, past ${row.figure}`).toMatch(wording(row));
    rig.local.requests.length = 0;
  }
  expect((await rig.chat({ model: "local:m" })).status).toBe(200);
  expect(rig.output()).not.toContain('"level":"error"');
  expect(rig.peakResidentMb()).toBeLessThan(MAX_RESIDENT_MB);
});

test("the costliest bodies, many at once, are served or told to retry", { timeout: 240_000 }, async () => {
  const rig = await cappedRig();
  // One wide character doubles a string's memory, and a translation copies it.
  const wide = JSON.stringify([{ role: "user", content: `語${text(30 * 2 ** 20)}` }]);
  const crowded = `[],"metadata":[${"{},".repeat(490_000)}{}]`;
  for (const messages of [wide, crowded]) {
    const body = `{"model":"local:m","max_tokens":1,"messages":${messages}}`;
    const keys = await Promise.all(list(4, () => newKey(rig)));
    let release;
    const gate = new Promise((resolve) => (release = resolve));
    rig.local.will(async (...exchange) => answers()(...exchange, await gate));
    const outcomes = [];
    const calls = list(12, async (index) =>
      outcomes.push(await post(rig, "/v1/messages", body, bearer(keys[index % 4]))),
    );
    await expect.poll(() => outcomes.length + rig.local.open, { timeout: 120_000 }).toBe(calls.length);
    release();
    await Promise.all(calls);
    rig.local.requests.length = 0;
    expect(outcomes).toContain(undefined);
    expect(new Set(outcomes.map((outcome) => outcome?.slice(0, 3)))).toEqual(new Set([undefined, "429"]));
  }
  expect(rig.peakResidentMb()).toBeLessThan(MAX_RESIDENT_MB);
});
