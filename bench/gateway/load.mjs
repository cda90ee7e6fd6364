import { connect } from "node:net";
import { END_OF_ANSWER } from "./answer.mjs";

function encode({ path, headers, body }, port) {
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

/** One request after another until the deadline. Any reply that is not a complete 200 fails the run. */
function keepAsking(port, bytes, deadlineMs, latenciesMs) {
  return new Promise((resolve, reject) => {
    const socket = connect({ port, host: "127.0.0.1", noDelay: true }).setEncoding("latin1");
    let reply = "";
    let sentAtMs;
    const ask = () => {
      sentAtMs = performance.now();
      if (sentAtMs < deadlineMs) return socket.write(bytes);
      resolve();
      socket.destroy();
    };
    socket
      .on("connect", ask)
      .on("error", reject)
      .on("close", () => reject(new Error("The connection was closed.")));
    socket.on("data", (text) => {
      reply += text;
      if (!isWhole(reply)) return;
      if (!reply.startsWith("HTTP/1.1 200") || !reply.includes(END_OF_ANSWER))
        return socket.destroy(new Error(`A wrong reply: ${reply.slice(0, 900)}`));
      latenciesMs.push(performance.now() - sentAtMs);
      reply = "";
      ask();
    });
  });
}

export async function applyLoad(port, request, { connections, seconds }) {
  const bytes = encode(request, port);
  const latenciesMs = [];
  const startMs = performance.now();
  await Promise.all(
    Array.from({ length: connections }, () => keepAsking(port, bytes, startMs + seconds * 1000, latenciesMs)),
  );
  return {
    count: latenciesMs.length,
    perSecond: (latenciesMs.length * 1000) / (performance.now() - startMs),
    latenciesMs,
  };
}
