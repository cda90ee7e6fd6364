// The bundler puts this in place of `better-sqlite3`. Version 12 is compiled on install; version 13 comes
// prebuilt, but crashes before Node 22.
import { createRequire } from "node:module";
import type BetterSqlite3 from "better-sqlite3";

const name = Number.parseInt(process.versions.node, 10) >= 22 ? "better-sqlite3-prebuilt" : "better-sqlite3";

export default createRequire(import.meta.url)(name) as typeof BetterSqlite3;
