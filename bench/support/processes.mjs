import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { execa, execaSync } from "execa";

/** What is measured runs on one core, and whatever loads it on the other. */
export const SUBJECT_CORE = 0;
export const LOAD_CORE = 1;

export function pinThisProcess(core) {
  execaSync`taskset --all-tasks --cpu-list --pid ${core} ${process.pid}`;
}

/** Starts a program with a clean environment, on one core if `core` is given. It ends with the benchmark. */
export function startProcess(command, { core, env, ...options } = {}) {
  const [file, ...args] = core === undefined ? command : ["taskset", "--cpu-list", String(core), ...command];
  const child = execa(file, args, {
    extendEnv: false,
    env: { PATH: process.env.PATH, ...env },
    stdio: ["ignore", "ignore", "inherit"],
    reject: false,
    ...options,
  });
  return {
    pid: child.pid,
    async stop() {
      child.kill();
      await child;
    },
  };
}

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "lanekeeper-bench-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export async function untilAnswering(url) {
  const deadline = Date.now() + 60_000;
  while (
    !(await fetch(url).then(
      (response) => response.arrayBuffer(),
      () => false,
    ))
  ) {
    if (Date.now() > deadline) throw new Error(`Nothing answers at ${url}.`);
    await sleep(10);
  }
}

/** Of all the process's threads. Linux counts it in hundredths of a second. */
export function cpuSeconds(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
  return (Number(fields[11]) + Number(fields[12])) / 100;
}

function statusMb(pid, field) {
  const [, kb] = new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, "utf8"));
  return Math.round(kb / 1024);
}

export const residentMb = (pid) => statusMb(pid, "VmRSS");
export const peakResidentMb = (pid) => statusMb(pid, "VmHWM");
