// A trial is `(n, rig) => outcome`. It is run with the table's figure, and then with one more.
// The outcome is undefined for what was accepted, and otherwise what the caller was told: "413 The request…".
import { request } from "undici";
import { flood } from "@/tests/support/flood";
import { OWNER_TOKEN } from "@/tests/support/server";

/** The outcome past a limit that refuses nothing. */
export const QUIETLY = "quietly";

export const text = (length) => "x".repeat(length);
export const list = (length, make) => Array.from({ length }, (_, index) => make(index));
export const nested = (levels) => "[".repeat(levels) + "]".repeat(levels);
/** JSON of exactly this many bytes. */
export const padded = (value, bytes) => JSON.stringify(value).padEnd(bytes);
export const bearer = (key) => ({ authorization: `Bearer ${key}`, "content-type": "application/json" });

export async function outcomeOf({ statusCode, body }) {
  const said = await body.text();
  return statusCode < 300 ? undefined : `${statusCode} ${said.slice(0, 1000)}`;
}

export function send({ url }, path, body, headers) {
  const raw = typeof body === "string" || body.pipe ? body : JSON.stringify(body);
  return request(url + path, { method: "POST", headers, body: raw });
}

export const post = (rig, path, body, headers = bearer(rig.key)) =>
  send(rig, path, body, headers).then(outcomeOf);

export const mutate = (rig, path, input) => post(rig, `/api/trpc/${path}`, input, bearer(OWNER_TOKEN));

export function query({ url }, path, input) {
  const address = `${url}/api/trpc/${path}?input=${encodeURIComponent(JSON.stringify(input))}`;
  return request(address, { headers: bearer(OWNER_TOKEN) }).then(outcomeOf);
}

/** For a request that is within the limit, and fails further on for a reason that the trial brought about. */
export const unless = (reason, outcome) => (outcome?.includes(reason) ? undefined : outcome);

/** For a row that several things share. They must all come out alike. */
export async function alike(...pending) {
  const outcomes = await Promise.all(pending);
  if (outcomes.some(Boolean) && !outcomes.every(Boolean))
    throw new Error(`They differ: ${outcomes.join("|")}`);
  return outcomes[0];
}

export async function newKey({ api }) {
  return (await api.keys.create.mutate({ project: "docs" })).key;
}

/**
 * For a limit that fills up. `open(rig)` gives `{ step(index), check(n) }`: steps are taken until there have been `n`,
 * and the outcome is the check's, or else the last step's. With `each(index)`, steps are requests sent many at once.
 */
export function filling(open) {
  let state;
  let done = 0;
  return async (n, rig) => {
    state ??= await open(rig);
    const sendOne = ({ path, body, headers }) => post(rig, path, body, headers);
    const { each, check, step = (index) => sendOne(each(index)) } = state;
    if (each) await flood(rig.url, n - 1 - done, (index) => each(done + index));
    else for (let index = done; index < n - 1; index++) await step(index);
    done = n;
    const outcome = await step(n - 1);
    return check ? check(n) : outcome;
  };
}
