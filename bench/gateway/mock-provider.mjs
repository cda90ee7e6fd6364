// A provider that answers from prepared bytes, so that it and the load together outrun any gateway from one core.
// The path picks the behaviour: /plain, /stream, /paced, /slow or /down.
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { END_OF_ANSWER, PACE_MS, STREAM_EVENTS } from "./answer.mjs";

const usage = { prompt_tokens: 250, completion_tokens: 100, total_tokens: 350 };
const common = { id: "chatcmpl-bench", created: 1, model: "m" };

function whole(status, body) {
  const text = JSON.stringify(body);
  return Buffer.from(
    `HTTP/1.1 ${status}\r\ncontent-type: application/json\r\ncontent-length: ${text.length}\r\n\r\n${text}`,
  );
}

const STREAM_HEAD =
  "HTTP/1.1 200 OK\r\ncontent-type: text/event-stream\r\ntransfer-encoding: chunked\r\n\r\n";
const chunk = (event) => `${event.length.toString(16)}\r\n${event}\r\n`;
const stream = (events) => Buffer.from(`${STREAM_HEAD}${events.map(chunk).join("")}0\r\n\r\n`);

const event = (choices, extra) =>
  `data: ${JSON.stringify({ ...common, object: "chat.completion.chunk", choices, ...extra })}\n\n`;
const delta = (content, finish_reason = null) => event([{ index: 0, delta: { content }, finish_reason }]);
const message = { role: "assistant", content: "word ".repeat(100) + END_OF_ANSWER };

const typed = (type, fields) => `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`;
const words = (count) => [...Array(count - 1).fill("word "), END_OF_ANSWER];
const counts = { input_tokens: 250, output_tokens: 100 };
const text = message.content;
const anthropicReply = {
  ...common,
  type: "message",
  content: [{ type: "text", text }],
  stop_reason: "end_turn",
  usage: counts,
};
const item = {
  id: "msg_bench",
  type: "message",
  role: "assistant",
  content: [{ type: "output_text", text }],
};
const response = { ...common, object: "response", status: "completed", output: [item], usage: counts };
const inItem = { item_id: item.id, output_index: 0, content_index: 0 };

/** A word a second, until the gateway hangs up. */
function trickle(socket) {
  const word = chunk(delta("word "));
  socket.write(STREAM_HEAD + word);
  const timer = setInterval(() => socket.write(word), 1000);
  socket.on("close", () => clearInterval(timer));
}

const CHAT_EVENTS = [
  ...words(STREAM_EVENTS - 2).map((word) => delta(word)),
  delta("", "stop"),
  event([], { usage }),
  "data: [DONE]\n\n",
];

/** As a model writes: each event is a read and a write of its own for the gateway. */
async function pace(socket) {
  socket.write(STREAM_HEAD);
  for (const each of CHAT_EVENTS.slice(0, -1)) {
    socket.write(chunk(each));
    await sleep(PACE_MS);
  }
  socket.write(`${chunk(CHAT_EVENTS.at(-1))}0\r\n\r\n`);
}

const REPLIES = {
  "/paced/chat/completions": pace,
  "/slow/chat/completions": trickle,
  "/plain/messages": whole("200 OK", anthropicReply),
  "/stream/messages": stream([
    typed("message_start", { message: { ...anthropicReply, content: [], stop_reason: null } }),
    typed("content_block_start", { index: 0, content_block: { type: "text", text: "" } }),
    ...words(STREAM_EVENTS - 5).map((text) =>
      typed("content_block_delta", { index: 0, delta: { type: "text_delta", text } }),
    ),
    typed("content_block_stop", { index: 0 }),
    typed("message_delta", { delta: { stop_reason: "end_turn" }, usage: counts }),
    typed("message_stop"),
  ]),
  "/plain/responses": whole("200 OK", response),
  "/stream/responses": stream([
    typed("response.created", { response: { ...common, status: "in_progress", output: [] } }),
    typed("response.output_item.added", { output_index: 0, item: { ...item, content: [] } }),
    ...words(STREAM_EVENTS - 4).map((delta, at) =>
      typed("response.output_text.delta", { ...inItem, delta, sequence_number: at }),
    ),
    typed("response.output_item.done", { output_index: 0, item }),
    typed("response.completed", { response }),
  ]),
  "/plain/chat/completions": whole("200 OK", {
    ...common,
    object: "chat.completion",
    choices: [{ index: 0, message, finish_reason: "stop" }],
    usage,
  }),
  "/stream/chat/completions": stream(CHAT_EVENTS),
  "/down/chat/completions": whole("503 Service Unavailable", {
    error: { message: "down", type: "server_error" },
  }),
};
const NOT_FOUND = whole("404 Not Found", {});

createServer({ noDelay: true }, (socket) => {
  let reply;
  let bytesLeft = 0;
  socket.on("error", () => {});
  socket.on("data", (data) => {
    // Every gateway here sends a request's head in one piece, and one request at a time.
    if (bytesLeft === 0) {
      const headBytes = data.indexOf("\r\n\r\n") + 4;
      const head = data.toString("latin1", 0, headBytes);
      reply = REPLIES[head.split(" ", 2)[1]] ?? NOT_FOUND;
      bytesLeft = headBytes + Number(/content-length: (\d+)/i.exec(head)?.[1] ?? 0);
    }
    bytesLeft -= data.length;
    if (bytesLeft > 0) return;
    if (typeof reply === "function") reply(socket);
    else socket.write(reply);
  });
}).listen(Number(process.argv[2]), "127.0.0.1");
