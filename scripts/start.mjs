// Installs and builds as needed, then becomes the CLI: one process, so that signals reach the server.
import { installIfNeeded } from "./install.mjs";

installIfNeeded({ needsSqlite: process.argv[2] === "demo" || !process.env.LANEKEEPER_DATABASE_URL });
await import("./build.mjs");
// npm moved to the checkout, but a relative --data means the folder that the person is in.
process.chdir(process.env.INIT_CWD ?? ".");
await import("../dist/cli.js");
