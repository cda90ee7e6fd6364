import { setTimeout as sleep } from "node:timers/promises";
import { fails, openStream } from "@/tests/support/mock-provider";
import { chunk, event, onWire } from "@/tests/support/mock-wires";

export const PRIMARY_TEXT = "The primary's own answer";
const BROKEN_EVENT = 'data: {"unfinished": \n\n';

/** A turn's events on the request's wire, and where in them its first word is. */
function script(request, turn = { text: PRIMARY_TEXT }) {
  const { events, body } = onWire(turn, request);
  return { events, body, firstWord: events.findIndex((text) => text.includes('"The"')) };
}

function errorEvent({ path }) {
  const error = { type: "overloaded_error", code: "server_error", message: "Overloaded" };
  return path.includes("/chat") ? `data: ${JSON.stringify({ error })}\n\n` : event("error", { error });
}

export const resets = (response) => response.socket.resetAndDestroy();

/** The opening events, or a plain reply's headers, and then silence. */
export function opensOnly(response, request) {
  const { events, firstWord } = script(request);
  openStream(response).flushHeaders();
  if (request.json.stream) response.write(events.slice(0, firstWord).join(""));
}

/** Two words, or half of a plain reply, and then `next(response, request)` once they have had time to arrive. */
export function midway(next = () => {}) {
  return (response, request) => {
    const { events, body, firstWord } = script(request);
    const start = request.json.stream
      ? events.slice(0, firstWord + 2).join("")
      : JSON.stringify(body).slice(0, 40);
    openStream(response).write(start, () => setTimeout(next, 20, response, request));
  };
}

export const closes = (response) => response.socket?.end();
const endsWithError = (response, request) => response.end(errorEvent(request));

export function opensThenFails(response, request) {
  opensOnly(response, request);
  endsWithError(response, request);
}

export function errorInside200(response, request) {
  if (request.json.stream) return openStream(response).end(errorEvent(request));
  fails(200, { code: 503, message: "Overloaded" })(response);
}

export function withBrokenEvent(response, request) {
  const { events, firstWord } = script(request);
  openStream(response).end(events.toSpliced(firstWord + 1, 0, BROKEN_EVENT).join(""));
}

export function withBrokenToolArguments(response, request) {
  const { events } = script(request, {
    calls: [{ id: "call_1", name: "run", input: { command: "rm -i old" } }],
  });
  const last = events.findIndex((text) => text.includes("-i old"));
  openStream(response).write(events.slice(0, last).join(""), () =>
    setTimeout(() => response.end(events.toSpliced(0, last + 1, BROKEN_EVENT).join("")), 20),
  );
}

/** Everything that matters, without the wire's closing marker, on a connection that stays open. */
export function withoutLastMarker(response, request) {
  const { events } = script(request);
  openStream(response).write(events.filter((text) => !/\[DONE\]|message_stop/.test(text)).join(""));
}

/** A complete answer whose usage never comes, while comments keep the connection busy. */
export function withoutUsage(response) {
  openStream(response).write(chunk({ role: "assistant", content: PRIMARY_TEXT }, "stop"));
  const timer = setInterval(() => response.write(": still here\n\n"), 50);
  response.on("close", () => clearInterval(timer));
}

/** Rejects a conversation that ends in the assistant's own words, as newer models do. */
export function rejectsPrefill(otherwise) {
  return (response, request) =>
    request.text.includes('"assistant"') ? fails(400)(response) : otherwise(response, request);
}

/** Writes `piece` as fast as it is read, for as long as `goesOn()`. */
export async function pour(response, piece, goesOn = () => true) {
  while (goesOn() && !response.destroyed) {
    if (response.writableNeedDrain) await sleep(2);
    else response.write(piece);
  }
}

/** The opening events, one event of `bytes` of text to repeat, and the closing events. */
export function longAnswer(request, bytes) {
  const { events, firstWord } = script(request, { text: "The" });
  return {
    start: events.slice(0, firstWord).join(""),
    piece: events[firstWord].replace('"The"', `"${"x".repeat(bytes)}"`),
    end: events.slice(firstWord + 1).join(""),
  };
}
