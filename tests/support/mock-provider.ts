import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { chunk, onWire } from "./mock-wires";

export { chunk };

export function openStream(response) {
  response.writeHead(200, { "content-type": "text/event-stream" });
  return response;
}

export function sendJson(response, status, body, headers = {}) {
  response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
}

// A behaviour is `(response, request) => void`, where `request` is `{ path, headers, text, json }`.

/** A complete turn (see mock-wires.ts) on the request's wire, plain or streamed as the request asks. */
export function says(turn) {
  return (response, request) => {
    const { body, events } = onWire(turn, request);
    if (!request.json.stream) return sendJson(response, 200, body);
    openStream(response);
    for (const event of events) response.write(event);
    response.end();
  };
}

export function answers(text = "Hello there", usage = undefined) {
  return says({ text, usage });
}

/** Exactly these events, and then the end of the response. */
export function streams(...events) {
  return (response) => openStream(response).end(events.join(""));
}

export function fails(status, error = { message: "mock failure" }, headers = {}) {
  return (response) => sendJson(response, status, { error }, headers);
}

/** Streams a word every 20 ms until the connection closes. */
export function streamsForever() {
  return (response) => {
    openStream(response);
    const timer = setInterval(() => response.write(chunk({ content: "more " })), 20);
    response.on("close", () => clearInterval(timer));
  };
}

/** Streams a word, and the rest of the answer once `gate` resolves. */
export function streamsUntil(gate) {
  return async (response, request) => {
    const { events } = onWire({ text: "done" }, request);
    openStream(response).write(chunk({ content: "nearly " }));
    await gate;
    response.end(events.join(""));
  };
}

export function hangs() {
  return () => {};
}

/**
 * A model provider on loopback that counts what reaches it. `will(a, b)` sets what it does for the next requests;
 * the last behaviour repeats. `open` is the number of responses that are neither finished nor abandoned.
 */
export async function startMockProvider(...initial) {
  let script = initial.length > 0 ? initial : [answers()];
  const mock = {
    url: "",
    connections: 0,
    open: 0,
    mostOpen: 0,
    requests: [],
    will: (...behaviours) => (script = behaviours),
    close: () => {
      server.close().closeAllConnections();
    },
  };
  const server = createServer(async (request, response) => {
    mock.mostOpen = Math.max(mock.mostOpen, ++mock.open);
    response.on("close", () => mock.open--);
    const body = await text(request).catch(() => "");
    const seen = { path: request.url, headers: request.headers, text: body, json: JSON.parse(body || "{}") };
    mock.requests.push(seen);
    (script.length > 1 ? script.shift() : script[0])(response, seen);
  });
  server.on("connection", () => mock.connections++);
  await once(server.listen(0, "127.0.0.1"), "listening");
  mock.url = `http://127.0.0.1:${server.address().port}/v1`;
  return mock;
}
