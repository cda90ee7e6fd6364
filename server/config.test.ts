import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "@/tests/support/storage";
import { findStorage } from "./config";

test.for(["", "abc\n"])("a secret file that holds %j is refused by name", (text) => {
  const data = scratchFolder();
  writeFileSync(join(data, "secret"), text);
  expect(() => findStorage(data, {})).toThrow(`${join(data, "secret")} needs at least 32 characters`);
});

test("a database URL whose password is not escaped is refused without being quoted, and a socket's is taken", () => {
  const find = (url) => findStorage(undefined, { LANEKEEPER_DATABASE_URL: url });
  expect(() => find("postgresql://me:hunter#2/@db/lanes")).toThrow(/^(?!.*hunter).*write # as %23/);
  expect(find("postgresql://me@/lanes?host=/run/postgresql").database.dialect).toBe("postgresql");
});
