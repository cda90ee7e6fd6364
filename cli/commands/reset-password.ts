import type { Command } from "commander";
import { pino } from "pino";
import { print, printing } from "@/cli/output";
import { systemClock } from "@/common/clock";
import { serverUrl } from "@/common/server-url";
import { closeCore, openCore } from "@/server/access/core";
import { offerReset } from "@/server/access/people/reset-password";
import { readConfig, requireDatabase } from "@/server/config";

export function define(command: Command): void {
  printing(command, "lanekeeper reset-password owner@example.com")
    .argument("<email>", "the address that the person signs in with")
    .option("--data <dir>", "the server's data folder; with PostgreSQL, set its environment instead")
    .action(async (email: string, options: { data?: string; json?: boolean }) => {
      requireDatabase(options.data, process.env);
      const origin = serverUrl(process.env);
      const config = readConfig({ port: 0, host: "127.0.0.1", data: options.data }, process.env);
      const core = await openCore(config, systemClock, pino({ level: "silent" }), "visitor");
      const { path, expiresAt } = await offerReset(core, email.trim().toLowerCase()).finally(() =>
        closeCore(core),
      );
      const url = origin + path;
      print(
        options,
        { url, expiresAt },
        () => `Choose a new password here. The link works once, for an hour:\n${url}`,
      );
    });
}
