#!/usr/bin/env node
import { createRequire } from "node:module";

const [command, ...rest] = process.argv.slice(2);

// A hook runs before every tool call of an agent, so it loads its own bundle and nothing else.
if (command === "hook" && !rest.some((word) => word === "--help" || word === "-h")) {
  process.argv.splice(2, 1);
  createRequire(import.meta.url)("./lanekeeper-hook.cjs");
} else await import("./program");
