// Bundles the CLI, the server and their libraries into dist/, so that a start reads a few files and not thousands.
import { chmodSync, rmSync } from "node:fs";
import { build } from "esbuild";
import { writeSdkTypes } from "./sdk-types.mjs";

const forNode = {
  outdir: "dist",
  bundle: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  logLevel: "warning",
};

rmSync("dist", { recursive: true, force: true });
await build({
  ...forNode,
  entryPoints: {
    cli: "cli/main.ts",
    "sqlite-worker": "server/db/sqlite-worker.ts",
    "schema-worker": "server/gateway/contracts/schema-worker.ts",
  },
  chunkNames: "chunks/[name]-[hash]",
  splitting: true,
  external: ["pg-native"],
  alias: {
    "better-sqlite3": "./server/db/sqlite-driver.ts",
    // Its default build finds its own files in a way that no bundler can follow.
    "jsonc-parser": "jsonc-parser/lib/esm/main.js",
  },
  // Bundled CommonJS libraries call `require` for Node's own modules.
  banner: {
    js: 'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);',
  },
});
chmodSync("dist/cli.js", 0o755);

// A hook is CommonJS throughout, which spares it the start of Node's module loader.
await build({
  ...forNode,
  entryPoints: { "lanekeeper-hook": "client/hooks/main.ts", "hook-keeper": "client/hooks/keeper.ts" },
  format: "cjs",
  outExtension: { ".js": ".cjs" },
  supported: { "dynamic-import": false },
});

// The SDK, and each module that a harness loads, is one file that needs nothing but Node.
await build({
  ...forNode,
  entryPoints: {
    client: "client/sdk.ts",
    "plugins/opencode": "client/hooks/plugins/opencode.ts",
    "plugins/pi": "client/hooks/plugins/pi.ts",
  },
});
writeSdkTypes();
