import { execa } from "execa";
import { OWNER_TOKEN } from "../support/lanekeeper.mjs";
import { EMAIL } from "./fleet.mjs";

/** Each once, in an order in which they all succeed. A word in capitals is filled in. */
const COMMANDS = [
  "--help",
  "import registry.yaml",
  "import registry.yaml --apply",
  "hints check registry.yaml",
  "import litellm.yaml",
  "import litellm.yaml --apply",
  "discover shop",
  "model suggestions",
  "model confirm shop:lab-0/found-0",
  "model list",
  "model set shop:maker-1/model-1 --lane free",
  "export",
  "explain chain-1 --project team-0",
  "fleet set --budget 500 --per month",
  "fleet show",
  "project set team-0 --ceiling free",
  "project show team-0",
  "project list",
  "key create --project team-0",
  "key list",
  "key revoke KEY",
  "task add --project team-0 --title Proofread",
  "task list",
  "task show TASK",
  "task prioritise TASK --priority 5",
  "task cancel TASK",
  "task retry TASK",
  "hold place --project team-1 --reason Review",
  "hold list",
  "hold release HOLD",
  "crossings",
  "run --project team-0 -- true",
  "hooks install claude-code",
  "reset-password EMAIL --data DATA",
  "backup saved.backup",
  "restore saved.backup --data restored --lost-secret",
];

/** From the start of the process to its exit, in ms. */
export async function timeCommands(fleet) {
  const { key } = await fleet.mutate("keys.create", { project: "team-0" });
  const words = {
    EMAIL,
    DATA: fleet.data,
    KEY: (await fleet.mutate("keys.create", { project: "team-0" })).id,
    TASK: (await fleet.query("tasks.list", { limit: 1 })).items[0].id,
    HOLD: (await fleet.mutate("holds.place", { scope: "project", project: "team-2", reason: "A review" })).id,
  };
  const env = { PATH: process.env.PATH, HOME: fleet.folder, LANEKEEPER_URL: fleet.url };
  const cli = `${process.cwd()}/dist/cli.js`;
  const timesMs = new Map();
  for (const command of COMMANDS) {
    const args = command.split(" ").map((word) => words[word] ?? word);
    const secret = args[0] === "hooks" ? { LANEKEEPER_KEY: key } : { LANEKEEPER_TOKEN: OWNER_TOKEN };
    const options = { cwd: fleet.folder, env: { ...env, ...secret }, extendEnv: false };
    timesMs.set(`\`${command}\``, (await execa(process.execPath, [cli, ...args], options)).durationMs);
  }
  return timesMs;
}
