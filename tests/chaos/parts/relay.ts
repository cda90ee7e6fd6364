import { once } from "node:events";
import { connect, createServer } from "node:net";
import { onTestFinished } from "vitest";

/**
 * A loopback port that leads to `relay.target`, and that can go bad. `open` passes everything on, `reset` drops
 * every connection, `silent` holds all bytes back, and `forgetful` passes a COMMIT on and drops the connection
 * in place of its reply.
 */
export async function startRelay(target = undefined) {
  const sockets = new Set();
  let state = "open";

  function forward(from, to, isLost) {
    sockets.add(from);
    from.on("data", (data) => (isLost(data) ? to.destroy() : to.write(data)));
    from.on("error", () => {});
    from.on("close", () => {
      sockets.delete(from);
      to.end();
    });
    if (state === "silent") from.pause();
  }

  const server = createServer({ noDelay: true }, (near) => {
    if (state === "reset" || !relay.target) return near.destroy();
    const far = connect({ port: relay.target, host: "127.0.0.1", noDelay: true });
    let isDoomed = false;
    forward(near, far, (data) => {
      isDoomed ||= state === "forgetful" && data.includes("COMMIT") && relay.losesReply();
      return false;
    });
    forward(far, near, () => isDoomed);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  const relay = {
    target,
    port: server.address().port,
    losesReply: () => true,
    set(next) {
      state = next;
      for (const socket of sockets) socket[{ reset: "destroy", silent: "pause" }[state] ?? "resume"]();
    },
  };
  onTestFinished(() => {
    relay.set("reset");
    server.close();
  });
  return relay;
}
