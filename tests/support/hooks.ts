import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { runCli } from "./cli";
import { testHub } from "./hub";
import { scratchFolder } from "./storage";

/** Stands between hooks and their hub. `sent` is all that they sent; while `fault` is set, it handles each request. */
async function startTap(url) {
  const tap = { url: "", sent: [], fault: undefined };
  const server = createServer(async (incoming, response) => {
    if (tap.fault) return tap.fault(response);
    const { method, headers } = incoming;
    const body = await buffer(incoming);
    tap.sent.push(`${incoming.url} ${JSON.stringify(headers)} ${body}`);
    request(url + incoming.url, { method, headers: { ...headers, host: new URL(url).host } }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
    )
      .on("error", () => response.destroy())
      .end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  tap.url = `http://127.0.0.1:${server.address().port}`;
  return tap;
}

/** `testHub`, and a home for its hooks. `hook(args, event)` runs the real command, and gives its JSON if it prints any. */
export async function testHooks(options) {
  const hub = await testHub("sqlite", options);
  const tap = await startTap(hub.url);
  const home = scratchFolder();
  const env = {
    HOME: home,
    XDG_DATA_HOME: home,
    LANEKEEPER_URL: tap.url,
    LANEKEEPER_KEY: hub.key,
    LANEKEEPER_TOKEN: undefined,
  };

  const run = (args, input, more) =>
    runCli(hub, ["hook", ...args.split(" ")], { input, env: { ...env, ...more } });
  async function hook(args, event, more) {
    const { exitCode, stdout, stderr } = await run(args, JSON.stringify(event), more);
    if (exitCode !== 0) throw new Error(stderr);
    return stdout ? JSON.parse(stdout) : undefined;
  }
  function stateFile() {
    const files = readdirSync(home, { recursive: true }).map((name) => join(home, name));
    return files.find((file) => /conversations\/\w+\.json$/.test(file));
  }
  return {
    ...hub,
    tap,
    home,
    env,
    run,
    hook,
    stateFile,
    state: () => JSON.parse(readFileSync(stateFile(), "utf8")),
  };
}

/** An event as Claude Code and Codex send it. */
export const event = (name, fields) => ({ hook_event_name: name, session_id: "s1", cwd: "/", ...fields });

/** An event as Cursor sends it. */
export const cursorEvent = (name, fields) => ({
  hook_event_name: name,
  conversation_id: "c1",
  generation_id: "g1",
  ...fields,
});
