import { readFileSync, writeFileSync } from "node:fs";
import { globalAgent } from "node:https";
import { join } from "node:path";
import { execa } from "execa";
import { Agent, fetch } from "undici";
import { expect, inject, onTestFinished, vi } from "vitest";
import { packagePath } from "@/common/package-root";
import { startProcess } from "./server-process";
import { scratchFolder } from "./storage";

/** The manual's own configuration, with nothing changed but its two addresses. */
function documentedSite(port, replicaPorts) {
  const [, site] = /```nginx\n([^`]+)```/.exec(readFileSync(packagePath("docs", "operations.md"), "utf8"));
  const [upstream, listen] = ["server 127.0.0.1:4700;", "listen 443 ssl;"];
  expect(site.match(/^ *(server|listen) .*;/gm).map((line) => line.trim())).toEqual([upstream, listen]);
  return site
    .replace(upstream, replicaPorts.map((each) => `server 127.0.0.1:${each};`).join("\n"))
    .replace(listen, `listen 127.0.0.1:${port} ssl;`);
}

/** nginx ending TLS in front of these ports, until the test ends. Meanwhile `fetch` trusts its certificate. */
export async function startNginx(port, replicaPorts) {
  const folder = scratchFolder();
  await execa({
    cwd: folder,
  })`openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1
    -subj /CN=lanekeeper -addext subjectAltName=IP:127.0.0.1 -keyout lanekeeper.key -out lanekeeper.crt`;
  const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (kind) => `${kind}_temp_path ${kind};`,
  );
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; master_process off; pid nginx.pid; error_log stderr notice; events {}
    http { access_log off; ${scratch.join(" ")}\n${documentedSite(port, replicaPorts)} }`,
  );
  const nginx = startProcess([inject("nginx"), "-p", folder, "-c", join(folder, "nginx.conf")]);
  await nginx.printed(/(using the .* event method)/);

  const ca = readFileSync(join(folder, "lanekeeper.crt"));
  const dispatcher = new Agent({ connect: { ca } });
  globalAgent.options.ca = ca;
  vi.stubGlobal("fetch", (url, init) => fetch(url, { ...init, dispatcher }));
  onTestFinished(() => {
    vi.unstubAllGlobals();
    globalAgent.options.ca = undefined;
    return dispatcher.destroy();
  });
}
