import { expect, test } from "vitest";
import { Database } from "@/server/db/database";
import { testServer } from "./support/server";
import { BUILT_CLI, startProcess } from "./support/server-process";

/** Makes a start fail at its first use of a table. Resolves to the way to mend that. */
async function withoutTable({ core }, table) {
  const db = await Database.open(core.config.database, "visitor");
  const rename = (from, to) => db.prisma.$executeRawUnsafe(`ALTER TABLE "${from}" RENAME TO "${to}"`);
  await rename(table, "Away");
  return () => rename("Away", table).finally(() => db.close());
}

test("a start that the database fails, at whichever step, frees the folder and ends the process", async () => {
  const stopped = await testServer("sqlite");
  await stopped.close();
  const { storage } = stopped;
  for (const table of ["Fleet", "Counter", "Hold", "Call", "Link"]) {
    const mend = await withoutTable(stopped, table);
    await expect(testServer("sqlite", { storage })).rejects.toThrow(table);
    await mend();
  }

  const mend = await withoutTable(stopped, "Call");
  const { child } = startProcess([...BUILT_CLI, "serve", "--port", "0", "--data", storage.data]);
  expect(await child).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("Call") });
  await mend();
});
