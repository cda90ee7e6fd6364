import { chownSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { freePort } from "./free-port.mjs";
import { findPostgresql, IS_ROOT } from "./test-tools.mjs";

/** A throwaway PostgreSQL server on loopback, for tests and benchmarks. */
export async function startPostgresql({ fsync = false } = {}) {
  const bin = findPostgresql();
  const folder = mkdtempSync(join(tmpdir(), "lanekeeper-pg-"));
  // PostgreSQL refuses to run as root.
  const user = IS_ROOT ? { uid: 65_534, gid: 65_534 } : undefined;
  if (user) chownSync(folder, user.uid, user.gid);
  const run = execa({ ...user, cwd: folder });
  const port = await freePort();
  const settings = `-p ${port} -k ${folder} -c listen_addresses=127.0.0.1 -c fsync=${fsync} -c max_connections=300`;
  await run`${bin}/initdb -D data -U postgres -A trust -E UTF8 --no-sync`;
  await run`${bin}/pg_ctl -D data -l log -w -o ${settings} start`;
  // Its input ends when this process does, however it does, so no server is left behind.
  const script = 'read -r _; "$0/pg_ctl" -D data -m immediate stop; rm -r "$1"';
  const deputy = run({ detached: true, stdin: "pipe" })`sh -c ${script} ${bin} ${folder}`;
  return {
    url: `postgresql://postgres@127.0.0.1:${port}/postgres`,
    /** With no checkpoint, so that it recovers from its log. */
    async crashAndRestart() {
      await run`${bin}/pg_ctl -D data -l log -w -m immediate restart`;
    },
    async stop() {
      deputy.stdin.end();
      await deputy;
    },
  };
}
