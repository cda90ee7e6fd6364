import { once } from "node:events";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { setTimeout as sleep, setImmediate as tick } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { MAX_BODY_BYTES, MAX_BODY_DEPTH } from "@/server/gateway/limits";
import { testFleet } from "@/tests/support/fleet";
import { openStream } from "@/tests/support/mock-provider";
import { onWire } from "@/tests/support/mock-wires";
import { longAnswer, pour } from "./behaviours";
import { CLIENTS, FALLBACK_TEXT, PATHS, startTrials } from "./paths";

const TEXT = "Grüße 🚦 from שלום";
const MB = 2 ** 20;

/** Each byte is an HTTP chunk of its own, so the gateway is handed them one at a time. */
function byteByByte(respell) {
  return async (response, request) => {
    openStream(response);
    for (const event of onWire({ text: TEXT }, request).events) {
      for (const byte of Buffer.from(respell(event))) response.write(Buffer.of(byte));
      await tick();
    }
    response.end();
  };
}

const SPELLINGS = [
  (event) => event,
  (event) => event.replaceAll("\n", "\r\n"),
  (event) => `: a comment\n${event.replaceAll(/^(data|event): /gm, "$1:")}:\n\n`,
];

function endless(pieceOf) {
  return (response, request) => {
    const answer = longAnswer(request, MB);
    openStream(response).write(answer.start);
    return pour(response, pieceOf(answer));
  };
}

/** Pours text until the gateway has stopped reading for a while, then calls `next(response, closingEvents)`. */
function untilBlocked(next, { isChunked = true } = {}) {
  let resolve;
  const promise = new Promise((settle) => (resolve = settle));
  async function behaviour(response, request) {
    const { start, piece, end } = longAnswer(request, 60_000);
    response.useChunkedEncodingByDefault = isChunked;
    openStream(response).write(start);
    let pieces = 0;
    do pieces++;
    while (response.write(piece) || (await Promise.race([once(response, "drain"), sleep(400)])));
    next(response, end);
    resolve(pieces * 60_000);
  }
  return Object.assign(behaviour, { sentChars: promise });
}

describe.each(PATHS)("a $client client of a $provider provider", (path) => {
  test("events split at every byte give the same answer, however they are spelt", async () => {
    const trials = await startTrials(
      path,
      SPELLINGS.map((respell) => ({ primary: [byteByByte(respell)] })),
    );
    for (const { ask, calls } of trials) {
      expect(await ask()).toMatchObject({ text: TEXT, openings: 1, isFinished: true });
      expect(await calls()).toMatchObject([{ attempts: [{ skippedEvents: 0, outputTokens: 5 }] }]);
    }
  });

  test("a slow reader slows the provider, which may finish or close meanwhile", async () => {
    const finishes = (response, end) => response.end(end);
    const specs = [
      { primary: [untilBlocked(finishes)], outcome: "answered" },
      { primary: [untilBlocked(finishes, { isChunked: false })], outcome: "answered" },
      { primary: [untilBlocked(({ socket }) => socket.end())], outcome: "failed" },
      { primary: [untilBlocked(({ socket }) => socket.resetAndDestroy())], outcome: "failed" },
    ];
    const trials = await startTrials(path, specs);
    await Promise.all(
      trials.map(async ({ spec, post, calls }) => {
        const response = await post();
        const sentChars = await spec.primary[0].sentChars;
        await sleep(100);
        const received = await response.text();
        expect(await calls()).toMatchObject([{ outcome: spec.outcome }]);
        expect(received.includes("The answer is incomplete")).toBe(spec.outcome === "failed");
        if (spec.outcome === "answered") expect(received.length).toBeGreaterThan(sentChars);
      }),
    );
  });
});

test("an endless line, held answer or plain reply hits a limit and fails over", async () => {
  const trials = await startTrials(PATHS[0], [
    { primary: [endless(() => `data: ${"x".repeat(MB)}`)] },
    { primary: [endless(({ piece }) => piece)], delivery: "whole" },
    { primary: [endless(({ piece }) => piece)], stream: false },
  ]);
  for (const { ask, calls, primary } of trials) {
    expect((await ask()).text).toBe(FALLBACK_TEXT);
    expect(await calls()).toMatchObject([{ attempts: [{ cause: "reply_too_large" }, { cause: null }] }]);
    await expect.poll(() => primary.open).toBe(0);
  }
});

test("a client that stops reading counts as gone, and its connection is closed", async () => {
  const spec = { primary: [endless(({ piece }) => piece)], model: { idle_timeout_s: 1 } };
  const [{ post, calls, primary }] = await startTrials(PATHS[0], [spec]);
  const response = await post();
  await expect.poll(calls).toMatchObject([{ outcome: "abandoned", attempts: [{ cause: "abandoned" }] }]);
  await expect.poll(() => primary.open).toBe(0);
  await expect(response.text()).rejects.toThrow("terminated");
});

/** Like Python's own client: it asks for the connection to be closed, and reads nothing until it has sent everything. */
async function sendThenRead(fleet, route, body) {
  const { port, host } = new URL(fleet.url);
  const socket = connect(port, "127.0.0.1").pause();
  const head = `POST ${route} HTTP/1.1\r\nhost: ${host}\r\nconnection: close\r\nx-api-key: ${fleet.key}\r\n`;
  await new Promise((resolve, reject) => {
    socket.on("error", reject);
    const request = `${head}content-type: application/json\r\ncontent-length: ${body.length}\r\n\r\n${body}`;
    socket.write(request, (error) => (error ? reject(error) : resolve()));
  });
  return text(socket);
}

test("a body past a limit gets a 413 that names it, on every wire and however it is sent", async () => {
  const fleet = await testFleet("sqlite");
  const padding = "x".repeat(MAX_BODY_BYTES);
  const nested = JSON.parse("[".repeat(MAX_BODY_DEPTH) + "]".repeat(MAX_BODY_DEPTH));
  for (const { endpoint, body } of Object.values(CLIENTS))
    for (const [metadata, limit] of [
      [padding, "32 MB"],
      [nested, "128 levels"],
    ])
      await expect(endpoint(fleet).create({ ...body, model: "main", metadata })).rejects.toMatchObject({
        status: 413,
        message: expect.stringContaining(limit),
      });

  const { route } = CLIENTS.chat;
  const chunked = await fleet.post(route, "", {
    body: new Blob([padding, padding]).stream(),
    duplex: "half",
  });
  expect([chunked.status, await chunked.text()]).toEqual([413, expect.stringContaining("32 MB")]);
  expect(await sendThenRead(fleet, route, `${padding} `)).toMatch(/^HTTP\/1.1 413 .*32 MB/s);
  expect(fleet.local.connections).toBe(0);
  expect((await fleet.chat({ user: padding.slice(200) })).status).toBe(200);
});
