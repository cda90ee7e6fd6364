import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig(({ mode }) => ({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    // The package's tests make real installs, which take minutes and need a registry.
    include:
      mode === "package"
        ? ["tests/package/*.test.ts"]
        : ["{cli,client,common,components,server,tests}/**/*.test.ts", "!tests/package"],
    globalSetup: "tests/support/global-setup.ts",
    // Tests mostly wait on servers, and each worker holds database connections.
    maxWorkers: Math.min(availableParallelism(), 6),
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 15_000, interval: 20 } },
  },
}));
