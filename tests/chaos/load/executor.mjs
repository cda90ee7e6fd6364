// What the workers run. It prints its lease and its calls for the run to read.
import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { json } from "node:stream/consumers";
import { call } from "./call.mjs";

const { LANEKEEPER_URL, LANEKEEPER_RESULT_FILE, OPENAI_API_KEY: leaseToken, CHAOS_WORKER } = process.env;
const task = await json(process.stdin);
const { ceiling, calls } = JSON.parse(task.input);
const { ceilings, ...worker } = JSON.parse(CHAOS_WORKER);
const caller = {
  ...worker,
  credential: leaseToken,
  accounts: [`task:${task.id}`],
  ceilings: { ...ceilings, task: ceiling },
};

console.log(JSON.stringify({ started: { taskId: task.id, leaseToken, caller } }));
for (const plan of calls) {
  const ended = await call(LANEKEEPER_URL, leaseToken, { ...caller, ...plan, id: randomUUID() });
  console.log(JSON.stringify({ ended }));
}
writeFileSync(LANEKEEPER_RESULT_FILE, JSON.stringify({ leaseToken }));
