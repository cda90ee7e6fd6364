import { join } from "node:path";
import { freePort } from "../../scripts/free-port.mjs";
import { LOAD_CORE, startProcess, untilAnswering } from "../support/processes.mjs";

export async function startMock() {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const command = [process.execPath, join(import.meta.dirname, "mock-provider.mjs"), String(port)];
  const mock = startProcess(command, { core: LOAD_CORE });
  await untilAnswering(url);
  return { ...mock, port, url };
}
