import { readdirSync, readFileSync } from "node:fs";

interface Process {
  pid: number;
  parent: number;
  session: number;
  startedAtTicks: number;
}

/** Empty for a process that has ended, or is another user's. */
export function readProc(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "latin1");
  } catch {
    return "";
  }
}

function readProcess(pid: number): Process[] {
  const stat = readProc(pid, "stat");
  // The program's name comes before these fields, in brackets, and can hold anything.
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  if (!stat || fields[0] === "Z") return [];
  return [{ pid, parent: Number(fields[1]), session: Number(fields[3]), startedAtTicks: Number(fields[19]) }];
}

/**
 * On Linux, the living processes of a command that leads its own session: the session, all its descendants, and
 * orphans that have left the session but still carry `mark`, an entry of the command's environment.
 */
export function findTree(leader: number, mark: string): number[] {
  const all = readdirSync("/proc").flatMap((name) => (/^\d+$/.test(name) ? readProcess(Number(name)) : []));
  const byPid = new Map(all.map((entry) => [entry.pid, entry]));
  const worker = byPid.get(process.pid);
  // Only init or one of the worker's ancestors can adopt the command's orphans.
  const adopters = new Set([1]);
  for (let up = worker; up; up = byPid.get(up.parent)) adopters.add(up.parent);
  const isOrphan = ({ pid, parent, startedAtTicks }: Process) =>
    adopters.has(parent) &&
    startedAtTicks > (worker?.startedAtTicks ?? 0) &&
    readProc(pid, "environ").includes(`${mark}\0`);

  const tree = new Set(
    all.filter((entry) => entry.session === leader || isOrphan(entry)).map(({ pid }) => pid),
  );
  // A set's loop also visits what is added during it.
  for (const member of tree) for (const { pid, parent } of all) if (parent === member) tree.add(pid);
  return [...tree];
}
