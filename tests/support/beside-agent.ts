import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { BUILT_CLI, startProcess } from "./server-process";
import { scratchFolder } from "./storage";

const PRELUDE = `
import { spawn } from "node:child_process";
import * as fs from "node:fs";
const { env } = process;
const chat = (model = "main", more = {}) => fetch(env.OPENAI_BASE_URL + "/chat/completions", {
  method: "POST",
  headers: { authorization: "Bearer " + env.OPENAI_API_KEY },
  body: JSON.stringify({ model, messages: [{ role: "user", content: "Hello" }], ...more }),
});
const readTask = () => JSON.parse(fs.readFileSync(env.LANEKEEPER_TASK_FILE, "utf8"));
const giveResult = (result) => fs.writeFileSync(env.LANEKEEPER_RESULT_FILE, JSON.stringify(result));
const stayAlive = () => setTimeout(() => {}, 120_000);
`;

/** `lanekeeper ARGS -- node agent.mjs` in a scratch folder that is also its home, with the fleet's agent key. */
export function startBeside(
  { url, key },
  args,
  script,
  { env, folder = scratchFolder(), command, ...rest } = {},
) {
  writeFileSync(join(folder, "agent.mjs"), PRELUDE + script);
  const running = startProcess(
    [...BUILT_CLI, ...args, "--", ...(command ?? [process.execPath, "agent.mjs"])],
    {
      cwd: folder,
      env: { HOME: folder, TMPDIR: folder, LANEKEEPER_URL: url, LANEKEEPER_KEY: key, ...env },
      ...rest,
    },
  );
  return { ...running, folder };
}

/** A zombie counts as ended: in a container, nothing may be there to reap it. */
export function isAlive(pid) {
  if (existsSync("/proc/self")) {
    try {
      return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
    } catch {
      return false;
    }
  }
  try {
    return process.kill(Number(pid), 0);
  } catch {
    return false;
  }
}
