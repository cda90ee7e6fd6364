import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { bindMigrationAwareSqlAdapterFactory } from "@prisma/driver-adapter-utils";
import * as bindings from "@prisma/schema-engine-wasm/schema_engine_bg";
import { schemaFor } from "./schema.mjs";

// `prisma migrate diff` needs a downloaded binary. The same engine, as WebAssembly, works offline.
const folder = dirname(createRequire(import.meta.url).resolve("@prisma/schema-engine-wasm"));
const wasm = new WebAssembly.Module(readFileSync(join(folder, "schema_engine_bg.wasm")));
const instance = new WebAssembly.Instance(wasm, { "./schema_engine_bg.js": bindings });
bindings.__wbg_set_wasm(instance.exports);
instance.exports.__wbindgen_start();

/** The engine insists on a connection, though comparing two schemas reads nothing from it. */
function noDatabase(dialect) {
  const info = { provider: dialect === "postgresql" ? "postgres" : dialect, adapterName: "none" };
  const nothing = async () => {};
  const connect = async () => ({
    ...info,
    queryRaw: async () => ({ columnNames: [], columnTypes: [], rows: [] }),
    executeRaw: async () => 0,
    executeScript: nothing,
    startTransaction: nothing,
    dispose: nothing,
  });
  return bindMigrationAwareSqlAdapterFactory({ ...info, connect, connectToShadowDb: connect });
}

/** The SQL that takes a database from one set of models (or from nothing) to another. */
export async function migrationSql(dialect, fromModels, toModels) {
  const target = (models) =>
    models
      ? { tag: "schemaDatamodel", files: [{ path: "schema.prisma", content: schemaFor(dialect, models) }] }
      : { tag: "empty" };
  const engine = await bindings.SchemaEngine.new(
    { datamodels: [["schema.prisma", schemaFor(dialect, toModels)]] },
    () => {},
    noDatabase(dialect),
  );
  const { stdout } = await engine.diff({
    from: target(fromModels),
    to: target(toModels),
    script: true,
    exitCode: null,
    filters: { externalTables: [], externalEnums: [] },
  });
  // Tables go into whichever schema the connection names.
  return stdout.replace(/-- CreateSchema\n.*\n\n/, "");
}
