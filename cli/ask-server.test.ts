import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { sendRequest } from "@/client/send-request";
import { runCli } from "@/tests/support/cli";
import { scratchFolder } from "@/tests/support/storage";
import { adminClient } from "./admin-client";

test("whatever answers in the server's place, or fails to, the error names the cause", async () => {
  let behaviour;
  const proxy = createServer((_request, response) => behaviour(response));
  onTestFinished(() => proxy.close().closeAllConnections());
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${proxy.address().port}`;
  const ask = (at = url) => adminClient(at, "token").projects.list.query();

  for (const [does, cause] of [
    [(response) => response.writeHead(502).end("<h1>Bad Gateway</h1>"), `${url} answered with HTTP 502`],
    [(response) => response.writeHead(403).end('{"error":"denied"}'), "HTTP 403"],
    [(response) => response.end("null"), "HTTP 200, and not as Lanekeeper's API does"],
    [(response) => response.write("{", () => response.destroy()), `The request to ${url} failed: aborted.`],
    [(response) => response.destroy(), "socket hang up"],
    [(response) => response.writeHead(308, { location: "/login?state=1" }).end(), "a redirect to /login,"],
  ]) {
    behaviour = does;
    await expect(ask()).rejects.toThrow(cause);
  }
  const backup = await runCli({ url }, ["backup", join(scratchFolder(), "saved.backup")]);
  expect(backup.stderr).toContain("a redirect to /login,");
  await expect(ask(url.replace("http", "https"))).rejects.toThrow(/failed: .*SSL/);

  behaviour = () => {};
  await expect(sendRequest(new URL(url), { timeout: 1 })).rejects.toThrow("timed out");
  proxy.close().closeAllConnections();
  await expect.poll(() => ask().catch(String)).toContain(`No server answers at ${url}. Start one`);
});
