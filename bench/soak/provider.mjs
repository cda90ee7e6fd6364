import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

const usage = { prompt_tokens: 12, completion_tokens: 5 };
const event = (content, finish_reason = null) =>
  `data: ${JSON.stringify({ choices: [{ index: 0, delta: { content }, finish_reason }] })}\n\n`;

function answers(response, { stream }) {
  const choices = [{ index: 0, message: { content: "Hello" }, finish_reason: "stop" }];
  if (!stream) return response.end(JSON.stringify({ choices, usage }));
  response.write(event("word ").repeat(50));
  response.end(`${event("", "stop")}data: ${JSON.stringify({ choices: [], usage })}\n\ndata: [DONE]\n\n`);
}

/** By the name of the model. */
export const BEHAVIOURS = {
  answers,
  fails: (response) => response.writeHead(500).end('{"error":{"message":"Down"}}'),
  hangs() {},
  breaks: (response) => response.write(event("word "), () => setTimeout(() => response.destroy(), 20)),
  endless(response) {
    const timer = setInterval(() => response.write(event("word ")), 10);
    response.on("close", () => clearInterval(timer));
  },
};

/** A Chat provider on loopback. */
export async function startProvider() {
  let answering = 0;
  const server = createServer(async (request, response) => {
    answering++;
    response.on("close", () => answering--);
    const body = await json(request).catch(() => undefined);
    if (body && !response.destroyed) BEHAVIOURS[body.model](response, body);
  });
  // It closes a connection only when told to, and so never under a request.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    answering: () => answering,
    closeConnections: () => server.closeAllConnections(),
  };
}
