import type { Command } from "commander";
import { wholeNumber } from "@/cli/options";
import { withExample } from "@/cli/output";
import { stopSignal } from "@/cli/stop-signal";
import { readConfig, type ServeOptions } from "@/server/config";

export function define(command: Command): void {
  withExample(command, "lanekeeper serve --host 0.0.0.0 --public-url https://lanes.example.com")
    .option("--port <port>", "the port to listen on", wholeNumber(0, 65_535), 4700)
    .option("--host <host>", "the address to listen on", "127.0.0.1")
    .option("--public-url <url>", "the address that people and agents use, if it is another")
    .option("--trust-proxy <addresses>", "the proxies whose X-Forwarded-For is believed, separated by commas")
    .option("--data <dir>", "the folder for the SQLite database (default: your user's data directory)")
    .action(async (options: ServeOptions) => {
      const config = readConfig(options, process.env);
      const { startServer } = await import("@/server/main");
      const stopped = stopSignal();
      const server = await startServer(config);
      console.log(`Lanekeeper is running at ${server.url}`);
      if (server.setupUrl) console.log(`Create the owner with this one-time link: ${server.setupUrl}`);
      await stopped;
      await server.close();
    });
}
