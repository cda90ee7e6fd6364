import { setTimeout as sleep } from "node:timers/promises";
import type { Command } from "commander";
import { wholeNumber } from "@/cli/options";
import { withExample } from "@/cli/output";
import { stopSignal } from "@/cli/stop-signal";
import { Problem } from "@/common/errors";
import { DEFAULT_RETENTION_DAYS, readConfig, type ServeOptions } from "@/server/config";

export function define(command: Command): void {
  withExample(command, "lanekeeper serve --host 0.0.0.0 --public-url https://lanes.example.com")
    .option("--port <port>", "the port to listen on", wholeNumber(0, 65_535), 4700)
    .option("--host <host>", "the address to listen on", "127.0.0.1")
    .option("--public-url <url>", "the address that people and agents use, if it is another")
    .option("--trust-proxy <addresses>", "the proxies whose X-Forwarded-For is believed, separated by commas")
    .option("--data <dir>", "the folder for the SQLite database (default: your user's data directory)")
    .option(
      "--grace <seconds>",
      "how long running calls may take to end at shutdown",
      wholeNumber(0, 3600),
      25,
    )
    .option(
      "--retention-days <days>",
      "how long calls and their attempts are kept",
      wholeNumber(1, 36_500),
      DEFAULT_RETENTION_DAYS,
    )
    .option("--lost-secret", "start even though stored credentials cannot be opened")
    .action(async (options: ServeOptions & { grace: number }) => {
      const config = readConfig(options, process.env);
      const { startServer } = await import("@/server/main");
      const log = (await import("@/server/log")).openLog();
      const hurry = new AbortController();
      const stopped = stopSignal(() => hurry.abort());
      const server = await startServer(config, { log });
      console.log(`Lanekeeper is running at ${server.url}`);
      if (server.setupUrl) console.log(`Create the owner with this one-time link: ${server.setupUrl}`);
      await stopped;

      const { gateway, ledger } = server.services;
      log.info(
        { calls: gateway.callers.length, graceS: options.grace },
        "stopping once running calls have ended; a second signal cuts them",
      );
      await server.close(
        sleep(options.grace * 1000, null, { signal: hurry.signal, ref: false }).catch(() => {}),
      );
      if (ledger.isFailing)
        throw new Problem(
          "unavailable",
          "The last calls could not be written to the ledger. The log has the cause.",
        );
      log.info("stopped");
    });
}
