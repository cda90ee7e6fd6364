// Preloaded with --expose-gc. On SIGUSR2 it collects the garbage, and writes how many MB are left to a file.
const { writeFileSync } = require("node:fs");

process.on("SIGUSR2", () => {
  // Buffers are freed one collection after their owners.
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  writeFileSync(process.env.LIVE_MEMORY_FILE, String(Math.round((heapUsed + external) / 2 ** 20)));
});
