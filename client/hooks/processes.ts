import { readProc } from "@/client/worker/find-tree";

const SHELL = /(^|[/-])(a|ba|da|fi|k|z)?sh$/;

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

async function describe(pid: number): Promise<{ name?: string; parent?: string } | undefined> {
  if (process.platform === "linux")
    return /\((?<name>.*)\) \S (?<parent>\d+)/s.exec(readProc(pid, "stat"))?.groups;
  const { spawnSync } = await import("node:child_process");
  const { stdout } = spawnSync("ps", ["-o", "ppid=", "-o", "comm=", "-p", String(pid)], { encoding: "utf8" });
  return /(?<parent>\d+) +(?<name>.*)/.exec(stdout ?? "")?.groups;
}

/** The process that runs this hook, past the shell that it may have started for that. */
export async function findHarness(pid = process.ppid): Promise<number> {
  const { name = "", parent } = (await describe(pid)) ?? {};
  return SHELL.test(name) && Number(parent) > 1 ? findHarness(Number(parent)) : pid;
}
