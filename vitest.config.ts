import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

/** These suites make real installs, which take minutes and need a registry. Each runs in a mode of its name. */
const APART = ["package", "clients"];
/** These replace a module, so they cannot share loaded modules with others. */
const MOCKING = ["server/db/migrations.test.ts"];

function project(name, settings) {
  return {
    resolve: { alias: { "@": import.meta.dirname } },
    test: {
      name,
      testTimeout: 60_000,
      hookTimeout: 60_000,
      expect: { poll: { timeout: 15_000, interval: 20 } },
      ...settings,
    },
  };
}

export default defineConfig(({ mode }) => ({
  test: {
    globalSetup: mode === "clients" ? [] : "tests/support/global-setup.ts",
    // Tests mostly wait on servers, and each worker holds database connections.
    maxWorkers: Math.min(availableParallelism() + 1, 6),
    projects: APART.includes(mode)
      ? [project(mode, { include: [`tests/${mode}/*.test.ts`] })]
      : [
          // Loading and warming up the server anew for each file would double the run.
          project("all", {
            include: ["{cli,client,common,components,server,tests}/**/*.test.ts"],
            exclude: [`tests/{${APART}}/**`, ...MOCKING],
            isolate: false,
          }),
          project("mocking", { include: MOCKING }),
        ],
  },
}));
