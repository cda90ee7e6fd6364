import { once } from "node:events";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { startProcess } from "@/tests/support/server-process";
import { scratchFolder } from "@/tests/support/storage";

const SIZE_BYTES = 64 * 2 ** 20;

/** A tmpfs in a mount namespace of its own, which nothing else sees and which ends with the run. */
async function ownTmpfs(folder) {
  const script = `mount -t tmpfs -o size=${SIZE_BYTES} tmpfs "$0" && echo mounted && exec cat`;
  const { child } = startProcess(["unshare", "--map-root-user", "--mount", "sh", "-c", script, folder], {
    stdin: "pipe",
  });
  if (!(await Promise.race([once(child.stdout, "data"), child.then(() => false)]))) return undefined;
  const seenAt = `/proc/${child.pid}/root${folder}`;
  const filler = join(seenAt, "filler");
  return {
    kind: "ENOSPC on a tmpfs",
    folder,
    seenAt,
    enter: ["nsenter", `--target=${child.pid}`, "--user", "--mount", "--preserve-credentials"],
    fill() {
      try {
        writeFileSync(filler, Buffer.alloc(SIZE_BYTES));
      } catch (error) {
        if (error.code !== "ENOSPC") throw error;
      }
    },
    free: () => rmSync(filler),
  };
}

function sizeLimit(folder) {
  const limitTo = (bytes) => (pid) => pid && execa("prlimit", [`--pid=${pid}`, `--fsize=${bytes}:`]);
  return {
    kind: "a file size limit",
    folder,
    seenAt: folder,
    enter: [],
    fill: limitTo(0),
    free: limitTo("unlimited"),
  };
}

/** A data folder that can be full. A server reaches it as `folder` behind the command `enter`, the run as `seenAt`. */
export async function smallDisk() {
  const folder = scratchFolder();
  return (await ownTmpfs(folder)) ?? sizeLimit(folder);
}
