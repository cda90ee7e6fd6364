import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { onTestFinished } from "vitest";
import { testFleet } from "@/tests/support/fleet";
import { serverProcess } from "@/tests/support/server-process";

export const HEAP_MB = 768;

/** A fleet on a real server process whose heap is capped. */
export async function cappedRig() {
  const capped = { NODE_OPTIONS: `--max-old-space-size=${HEAP_MB}` };
  const fleet = await testFleet("sqlite", {
    start: serverProcess,
    env: capped,
    args: ["--trust-proxy", "127.0.0.1"],
    moreModels: [{ id: "local:busy", provider: "local", cost_lane: "local", max_concurrent: 1 }],
    file: { chains: { whole: { models: ["local:m"], delivery: "whole" } } },
  });
  const { url, key, storage, child } = fleet;
  const database = new Sqlite(join(storage.data, "lanekeeper.db"));
  onTestFinished(() => void database.close());
  const open = (path, headers) =>
    request(url + path, { method: "POST", headers, agent: false }).on("error", () => {});
  /** Asking after a call makes the server commit its ledger. */
  const settle = async () =>
    (await fetch(`${url}/hub/v1/calls/none`, { headers: { authorization: `Bearer ${key}` } })).text();

  return {
    ...fleet,
    capped,
    database,
    async count(table, where = "true") {
      await settle();
      return database.prepare(`SELECT count(*) FROM "${table}" WHERE ${where}`).pluck().get();
    },
    /** A request whose body never comes. Resolves, once the server has seen it, to how to leave. */
    async announce(path, headers, bytes) {
      const silent = open(path, { ...headers, "content-length": bytes, expect: "100-continue" });
      await once(silent, "continue");
      // A key that is new to the server is read from the database first.
      await (await fetch(`${url}/v1/models`, { headers })).text();
      return () => silent.destroy() && settle();
    },
    /** Requests whose replies nobody reads. Returns how to leave them all. */
    abandoned(path, headers, body, count) {
      const requests = Array.from({ length: count }, () => open(path, headers).end(JSON.stringify(body)));
      return () => requests.map((each) => each.destroy());
    },
    /** Only Linux tells. */
    peakResidentMb: () =>
      process.platform === "linux"
        ? /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, "utf8"))[1] / 1024
        : 0,
  };
}
