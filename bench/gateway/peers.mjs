import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { freePort } from "../../scripts/free-port.mjs";
import { installPeer } from "../support/install-peer.mjs";
import { SUBJECT_CORE, scratchFolder, startProcess, untilAnswering } from "../support/processes.mjs";

// Later versions of its HTTP server break its streams.
const PORTKEY_PACKAGES = ["@portkey-ai/gateway@1.15.2", "@hono/node-server@1.14.1"];

/** Its quickest way to each route: a config costs it a tenth more, so only a fallback has one. */
function portkeyHeaders(hosts) {
  if (hosts.length === 1)
    return { "x-portkey-provider": "openai", "x-portkey-custom-host": hosts[0], authorization: "Bearer x" };
  const targets = hosts.map((custom_host) => ({ provider: "openai", api_key: "x", custom_host }));
  return { "x-portkey-config": JSON.stringify({ strategy: { mode: "fallback" }, targets }) };
}

export async function startPortkey(mockUrl) {
  const port = await freePort();
  const preload = join(import.meta.dirname, "loopback-only.cjs");
  const command = [
    process.execPath,
    "--require",
    preload,
    join(await installPeer("portkey", PORTKEY_PACKAGES), "@portkey-ai/gateway/build/start-server.js"),
    `--port=${port}`,
    "--headless",
  ];
  const server = startProcess(command, {
    core: SUBJECT_CORE,
    env: { NODE_ENV: "production" },
    stdio: "ignore",
  });
  await untilAnswering(`http://127.0.0.1:${port}/`);
  return {
    ...server,
    port,
    request: ({ targets, body }) => ({
      path: "/v1/chat/completions",
      headers: portkeyHeaders(targets.map((path) => `${mockUrl}/${path}`)),
      body: JSON.stringify({ model: "m", ...body }),
    }),
  };
}

/** A plain proxy that reads no body: the limit for any gateway. Undefined when nginx is not installed. */
export async function startNginx(mockUrl) {
  if ((await execa({ reject: false })`nginx -v`).failed) return undefined;
  const [port, folder] = [await freePort(), scratchFolder()];
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (kind) => `${kind}_temp_path ${folder};`,
  );
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; master_process off; pid ${folder}/pid; events {}
    http {
      access_log off; ${temporary.join(" ")}
      keepalive_requests 100000000; client_body_buffer_size 1m; recursive_error_pages on;
      proxy_http_version 1.1; proxy_set_header Connection ""; proxy_intercept_errors on;
      upstream mock { server ${new URL(mockUrl).host}; keepalive 64; keepalive_requests 100000000; }
      server {
        listen 127.0.0.1:${port};
        location / { proxy_pass http://mock; error_page 503 = @fallback; }
        location @fallback { rewrite ^ /plain/chat/completions break; proxy_pass http://mock; }
      }
    }`,
  );
  const server = startProcess(["nginx", "-e", "stderr", "-c", join(folder, "nginx.conf")], {
    core: SUBJECT_CORE,
  });
  await untilAnswering(`http://127.0.0.1:${port}/`);
  return { ...server, port, request: directRequest };
}

export function directRequest({ targets, body }) {
  return {
    path: `/${targets[0]}/chat/completions`,
    headers: {},
    body: JSON.stringify({ model: "m", ...body }),
  };
}
