// `npm run bench` runs every benchmark here but the soak; `npm run bench -- gateway --only small` runs one.
import { readdirSync } from "node:fs";
import { execaNode } from "execa";
import { printMachine } from "./support/report.mjs";

const known = readdirSync(import.meta.dirname).flatMap(
  (file) => /^(?!run\.)(.+)\.mjs$/.exec(file)?.[1] ?? [],
);
const [name, ...args] = process.argv.slice(2);
if (name && !known.includes(name))
  throw new Error(`There is no benchmark "${name}". Choose from: ${known.join(", ")}.`);

printMachine();
for (const each of name ? [name] : known.filter((each) => each !== "soak"))
  await execaNode(`${import.meta.dirname}/${each}.mjs`, args, { stdio: "inherit" });
