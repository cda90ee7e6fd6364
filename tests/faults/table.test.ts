import { describe, expect, test } from "vitest";
import { answers, fails, hangs, streams } from "@/tests/support/mock-provider";
import * as fault from "./behaviours";
import { FALLBACK_TEXT, inEachMode, PATHS, startTrials } from "./paths";

const { PRIMARY_TEXT } = fault;
const recovers = answers(PRIMARY_TEXT);
const IMPATIENT = { timeout_s: 0.3, first_token_timeout_s: 0.3 };
const overflow = (status, error) => ({ primary: [fails(status, error)], causes: ["context_overflow"] });
const refusal = (status, error) => ({ primary: [fails(status, error)], causes: ["content_refused"], status });

// `causes` are those of the failed attempts. `by` is who answers in the end, unless the client gets `status`.
// `afterContent` marks a fault that a stream cannot hide, and `isBilled` one where the provider did work.
const FAULTS = {
  "429 with Retry-After, once": {
    primary: [fails(429, undefined, { "retry-after": "2" }), recovers],
    causes: ["rate_limited"],
    by: "primary",
    leastWaitMs: 1990,
  },
  "429 with a Retry-After past max_wait_s": {
    primary: [fails(429, undefined, { "retry-after": "3600" })],
    causes: ["rate_limited"],
  },
  "429 always": { primary: [fails(429)], causes: ["rate_limited", "rate_limited"], leastWaitMs: 240 },
  "503 always": { primary: [fails(503)], causes: ["server_error", "server_error"], leastWaitMs: 240 },
  "500 once": { primary: [fails(500), recovers], causes: ["server_error"], by: "primary" },
  "a reset before headers, once": {
    primary: [fault.resets, recovers],
    causes: ["connection_lost"],
    by: "primary",
    isBilled: true,
  },
  "no response": { primary: [hangs()], model: IMPATIENT, causes: ["timeout"], isBilled: true },
  "a late first token": { primary: [fault.opensOnly], model: IMPATIENT, causes: ["timeout"], isBilled: true },
  "a cut midway": {
    primary: [fault.midway(fault.closes)],
    causes: ["connection_lost", "connection_lost"],
    afterContent: true,
  },
  "an orderly end midway": {
    primary: [fault.midway((response) => response.end())],
    causes: ["connection_lost", "connection_lost"],
    afterContent: true,
    needsStream: true,
  },
  "a stall midway": {
    primary: [fault.midway()],
    model: { idle_timeout_s: 0.3, timeout_s: 0.3 },
    causes: ["stalled"],
    afterContent: true,
    needsStream: true,
  },
  "a cut, with a fallback that rejects a prefill": {
    primary: [fault.midway(fault.closes)],
    fallback: [fault.rejectsPrefill(answers(FALLBACK_TEXT))],
    settings: { retries: 0 },
    causes: ["connection_lost"],
    afterContent: true,
  },
  "an event of invalid JSON": {
    primary: [fault.withBrokenEvent],
    causes: [],
    by: "primary",
    skippedEvents: 1,
    needsStream: true,
  },
  "invalid JSON inside tool arguments": {
    primary: [fault.withBrokenToolArguments],
    causes: ["bad_reply"],
    afterContent: true,
    needsStream: true,
  },
  "no closing marker": { primary: [fault.withoutLastMarker], causes: [], by: "primary", needsStream: true },
  "OpenAI's overflow": overflow(400, { code: "context_length_exceeded", message: "Too long." }),
  "Anthropic's overflow": overflow(400, { message: "prompt is too long: 300 tokens > 200 maximum" }),
  "llama.cpp's overflow": overflow(500, { type: "exceed_context_size_error", message: "Too long." }),
  "OpenAI's refusal": refusal(400, { code: "content_policy_violation", message: "Not this." }),
  "OpenRouter's refusal": refusal(403, { message: "Not this.", metadata: { flagged_input: "…" } }),
  "a malformed request": {
    primary: [fails(400, { message: "Not this." })],
    causes: ["bad_request"],
    status: 400,
  },
  "a bad provider credential": { primary: [fails(401)], causes: ["provider_denied"] },
  "a model that is gone": { primary: [fails(404)], causes: ["model_not_found"] },
  "an opening event, then an error": {
    primary: [fault.opensThenFails],
    causes: ["server_error", "server_error"],
    needsStream: true,
  },
  "an error inside a 200": { primary: [fault.errorInside200], causes: ["server_error", "server_error"] },
  "no events": { primary: [streams()], causes: ["empty_reply"], isBilled: true, needsStream: true },
  "an error inside every model's 200": {
    primary: [fault.opensThenFails],
    fallback: [fault.opensThenFails],
    settings: { retries: 0 },
    causes: ["server_error", "server_error"],
    status: 502,
    needsStream: true,
  },
};

const SPECS = Object.entries(FAULTS).flatMap(([name, spec]) => inEachMode({ name, ...spec }));

function check({ spec, ids, fallback }, seen, { outcome, attempts }) {
  const { label, causes, by = "fallback", status } = spec;
  const soft = (value) => expect.soft(value, label);
  const failed = attempts.filter(({ cause }) => cause);

  if (spec.afterContent && spec.mode === "stream") {
    soft([seen.isFinished, outcome, fallback.connections]).toEqual([false, "failed", 0]);
    soft(seen.error?.message).toContain("The answer is incomplete");
    soft(failed.map(({ cause }) => cause)).toEqual(causes.slice(0, 1));
    return;
  }
  soft(failed.map(({ cause }) => cause)).toEqual(causes);
  if (!spec.afterContent && !spec.isBilled)
    soft(failed.filter(({ costUsd }) => costUsd !== "0.00")).toEqual([]);
  if (status) {
    soft([seen.error?.status, outcome, attempts.length]).toEqual([status, "failed", causes.length]);
    if (status < 500) soft(seen.error?.message).toContain("Not this.");
    return;
  }
  soft(seen).toMatchObject({
    text: by === "primary" ? PRIMARY_TEXT : FALLBACK_TEXT,
    openings: spec.mode === "plain" ? 0 : 1,
    isFinished: true,
    error: undefined,
  });
  soft(attempts.at(-1)).toMatchObject({ model: ids[by], metering: "reported", costUsd: "0.000022" });
  soft(attempts.at(-1).skippedEvents ?? 0).toBe(spec.skippedEvents ?? 0);
  soft(seen.headers?.get("x-lanekeeper-model")).toBe(ids[by]);
  if (spec.leastWaitMs) soft(attempts[1].offsetMs).toBeGreaterThanOrEqual(spec.leastWaitMs);
}

describe.each(PATHS)("a $client client of a $provider provider", (path) => {
  test("each fault is rescued or refused, and none ends as a truncated success", async () => {
    const trials = await startTrials(path, SPECS);
    const seen = await Promise.all(trials.map(({ ask }) => ask()));
    for (const [index, trial] of trials.entries()) check(trial, seen[index], (await trial.calls())[0]);
    await expect
      .poll(() => trials.filter(({ primary }) => primary.open > 0).map(({ spec }) => spec.label))
      .toEqual([]);
  });
});
