// Each command and each page, on a fleet of the usual size and on one ten times that.
import { timeCommands } from "./everyday/commands.mjs";
import { startFleet, USUAL } from "./everyday/fleet.mjs";
import { timePages } from "./everyday/pages.mjs";
import { startMock } from "./gateway/start-mock.mjs";
import { figure, printTable } from "./support/report.mjs";

const mock = await startMock();
const runs = [];
for (const scale of [1, 10]) {
  const fleet = await startFleet(mock.url, scale);
  runs.push(new Map([...(await timeCommands(fleet)), ...(await timePages(fleet))]));
  await fleet.stop();
}
await mock.stop();

const usual = Object.entries(USUAL).map(([name, count]) => `${figure(count)} ${name}`);
printTable(
  `Everyday work, in ms. The usual size is ${usual.join(", ")}`,
  ["", "Usual", "Ten times"],
  [...runs[0].keys()].map((name) => [name, ...runs.map((run) => figure(run.get(name)))]),
);
