import type { Command } from "commander";
import { print, printing } from "@/cli/output";
import { lostSecretProblem } from "@/server/access/check-secret";
import { unseal } from "@/server/access/sealing";
import { findStorage, refuseTwoStores } from "@/server/config";
import { inspectBackup } from "@/server/db/backup/inspect-backup";
import { restoreBackup } from "@/server/db/backup/restore-backup";

interface Options {
  data?: string;
  lostSecret?: boolean;
  json?: boolean;
}

export function define(command: Command): void {
  printing(command, "lanekeeper restore lanes-monday.backup --data /var/lib/lanekeeper")
    .argument("<file>", "a file that `lanekeeper backup` made")
    .option("--data <dir>", "a new data folder; for PostgreSQL, set LANEKEEPER_DATABASE_URL instead")
    .option("--lost-secret", "restore even though stored credentials cannot be opened")
    .action(async (file: string, options: Options) => {
      refuseTwoStores(options.data, process.env);
      const { database, secret } = findStorage(options.data, process.env);
      const { takenAt, migrations, rows, sealed } = await inspectBackup(file);
      const unreadable = sealed.filter((value) => !secret || unseal(secret, value) === undefined).length;
      if (unreadable > 0 && !options.lostSecret)
        throw lostSecretProblem(
          unreadable,
          "Nothing was written. Set LANEKEEPER_SECRET to it, or copy the old data folder's file `secret` into the new one.",
        );
      await restoreBackup(database, file, migrations);
      print(options, { takenAt, rows, unreadableCredentials: unreadable }, () =>
        [
          `Restored ${rows} rows, as they were at ${takenAt}, into ${database.dialect === "sqlite" ? database.file : "PostgreSQL"}.`,
          "Holds placed, keys revoked and money spent since then are not in it.",
          ...(unreadable > 0
            ? [
                `Enter ${unreadable} of its credentials again before agents call. Until then, serve needs --lost-secret too.`,
              ]
            : []),
          ...(sealed.length > unreadable ? ["Start the server with the same secret as this command."] : []),
        ].join("\n"),
      );
    });
}
