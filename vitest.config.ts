import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

/** These suites make real installs, which take minutes and need a registry. Each runs in a mode of its name. */
const APART = ["package", "clients"];

export default defineConfig(({ mode }) => ({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    include: APART.includes(mode)
      ? [`tests/${mode}/*.test.ts`]
      : ["{cli,client,common,components,server,tests}/**/*.test.ts", `!tests/{${APART}}`],
    globalSetup: mode === "clients" ? [] : "tests/support/global-setup.ts",
    // Tests mostly wait on servers, and each worker holds database connections.
    maxWorkers: Math.min(availableParallelism(), 6),
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 15_000, interval: 20 } },
  },
}));
