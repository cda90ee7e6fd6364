import { connect } from "node:net";
import { END_OF_ANSWER } from "./answer.mjs";

export function encodeRequest({ path, headers, body }, port) {
  const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
  const head = `POST ${path} HTTP/1.1\r\nhost: 127.0.0.1:${port}\r\ncontent-type: application/json\r\n${lines.join("")}`;
  return Buffer.from(`${head}content-length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
}

function isWhole(reply) {
  const headEnd = reply.indexOf("\r\n\r\n");
  if (headEnd < 0) return false;
  const length = /content-length: (\d+)/i.exec(reply.slice(0, headEnd));
  return length ? reply.length >= headEnd + 4 + Number(length[1]) : reply.endsWith("\r\n0\r\n\r\n");
}

/** A stream can fail after its last word. */
const endsInError = (reply) => reply.includes('"error":{', reply.length - 1000);

/**
 * One request after another until the deadline. Any reply that is not a complete 200 fails the run.
 * A request that goes out later than `nextDueMs` says, because the one before it was slow, is timed from when it was due.
 */
function keepAsking(port, bytes, deadlineMs, latenciesMs, nextDueMs) {
  return new Promise((resolve, reject) => {
    const socket = connect({ port, host: "127.0.0.1", noDelay: true }).setEncoding("latin1");
    let reply = "";
    let sentAtMs;
    const send = (atMs) => {
      sentAtMs = atMs;
      if (sentAtMs < deadlineMs) return socket.write(bytes);
      resolve();
      socket.destroy();
    };
    const ask = () => {
      const dueMs = nextDueMs();
      const earlyMs = dueMs - performance.now();
      if (earlyMs > 0) setTimeout(() => send(performance.now()), earlyMs);
      else send(dueMs);
    };
    socket
      .on("connect", ask)
      .on("error", reject)
      .on("close", () => reject(new Error("The connection was closed.")));
    socket.on("data", (text) => {
      reply += text;
      if (!isWhole(reply)) return;
      if (!reply.startsWith("HTTP/1.1 200") || !reply.includes(END_OF_ANSWER) || endsInError(reply))
        return socket.destroy(new Error(`A wrong reply: ${reply.slice(0, 900)}`));
      latenciesMs.push(performance.now() - sentAtMs);
      reply = "";
      ask();
    });
  });
}

/** As fast as replies come, or at a steady `perSecond`. */
export async function applyLoad(port, request, { connections, seconds, perSecond }) {
  const bytes = encodeRequest(request, port);
  const latenciesMs = [];
  const startMs = performance.now();
  let asked = 0;
  const nextDueMs = () => (perSecond ? startMs + (asked++ * 1000) / perSecond : performance.now());
  await Promise.all(
    Array.from({ length: connections }, () =>
      keepAsking(port, bytes, startMs + seconds * 1000, latenciesMs, nextDueMs),
    ),
  );
  return {
    count: latenciesMs.length,
    perSecond: (latenciesMs.length * 1000) / (performance.now() - startMs),
    latenciesMs,
  };
}
