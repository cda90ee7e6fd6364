import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

const USAGE = { prompt_tokens: 12, completion_tokens: 5, total_tokens: 17 };

/** One Chat stream event, as text. */
export function chunk(delta, finish_reason = null, extra = {}) {
  const choices = delta ? [{ index: 0, delta, finish_reason }] : [];
  return `data: ${JSON.stringify({ id: "chatcmpl-mock", object: "chat.completion.chunk", created: 1, model: "mock", choices, ...extra })}\n\n`;
}

export function openStream(response) {
  response.writeHead(200, { "content-type": "text/event-stream" });
  return response;
}

export function sendJson(response, status, body, headers = {}) {
  response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
}

// A behaviour is `(response, request) => void`, where `request` is `{ path, headers, text, json }`.

/** A complete Chat answer, plain or streamed as the request asks. */
export function answers(content = "Hello there", usage = USAGE) {
  return (response, { json }) => {
    if (!json.stream) {
      const choices = [{ index: 0, message: { role: "assistant", content }, finish_reason: "stop" }];
      return sendJson(response, 200, {
        id: "chatcmpl-mock",
        object: "chat.completion",
        created: 1,
        model: json.model,
        choices,
        usage,
      });
    }
    openStream(response).write(chunk({ role: "assistant", content: "" }));
    for (const word of content.split(/(?= )/)) response.write(chunk({ content: word }));
    response.write(chunk({}, "stop"));
    if (json.stream_options?.include_usage) response.write(chunk(null, null, { usage }));
    response.end("data: [DONE]\n\n");
  };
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
