import { join } from "node:path";
import Sqlite from "better-sqlite3";
import pg from "pg";
import { freePort } from "../../scripts/free-port.mjs";
import { scratchFolder, startProcess, untilAnswering } from "./processes.mjs";

export const OWNER_TOKEN = "bench-owner-token-0123456789abcdef0123456789";

/** The built product as it ships. `query` and `mutate` call tRPC as the owner. */
export async function startLanekeeper({
  core,
  env,
  data = scratchFolder(),
  nodeOptions = [],
  wrapper = [],
  flags = [],
} = {}) {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const command = [
    ...wrapper,
    process.execPath,
    ...nodeOptions,
    "dist/cli.js",
    "serve",
    "--port",
    String(port),
    "--data",
    data,
    ...flags,
  ];
  const server = startProcess(command, { core, env: { LANEKEEPER_OWNER_TOKEN: OWNER_TOKEN, ...env } });
  await untilAnswering(`${url}/healthz`);

  async function trpc(path, init) {
    const headers = { authorization: `Bearer ${OWNER_TOKEN}`, "content-type": "application/json" };
    const { result, error } = await (await fetch(`${url}/api/trpc/${path}`, { headers, ...init })).json();
    if (error) throw new Error(`${path}: ${error.message}`);
    return result.data;
  }

  /** On the database itself: for seeding it, and for checking what the server stored. */
  async function sql(text) {
    if (!env?.LANEKEEPER_DATABASE_URL) {
      const statement = new Sqlite(join(data, "lanekeeper.db")).prepare(text);
      const result = statement.reader ? statement.all() : statement.run();
      statement.database.close();
      return result;
    }
    const client = new pg.Client(env.LANEKEEPER_DATABASE_URL);
    await client.connect();
    return (await client.query(text).finally(() => client.end())).rows;
  }

  return {
    ...server,
    sql,
    url,
    port,
    data,
    query: (path, input) =>
      trpc(input === undefined ? path : `${path}?input=${encodeURIComponent(JSON.stringify(input))}`),
    mutate: (path, input) => trpc(path, { method: "POST", body: JSON.stringify(input) }),
    /** Opens pages and reads a login, so that what is measured is a server that has been in use. */
    async useOnce() {
      for (const path of ["/", "/registry", "/crossings", "/api/auth/get-session"]) {
        const response = await fetch(url + path, { headers: { cookie: "lanekeeper.session_token=none" } });
        if (!response.ok) throw new Error(`${path} answered ${response.status}. Run npm run build first.`);
        await response.arrayBuffer();
      }
    },
  };
}
