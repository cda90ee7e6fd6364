import { createWriteStream, existsSync, renameSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import type { Command } from "commander";
import { askServer, foreignReply, readReply } from "@/cli/ask-server";
import { print, printing } from "@/cli/output";
import { stopSignal } from "@/cli/stop-signal";
import { Problem } from "@/common/errors";
import { serverUrl } from "@/common/server-url";
import { requireDatabase } from "@/server/config";
import { inspectBackup } from "@/server/db/backup/inspect-backup";
import { takeBackup } from "@/server/db/backup/take-backup";

async function download(url: string, token: string): Promise<AsyncIterable<Uint8Array>> {
  const response = await askServer(url, { path: "/api/backup", token });
  if (response.headers["content-type"] === "application/gzip") return response;
  const message = (await readReply(url, response))?.error?.message;
  throw typeof message === "string" ? new Problem("unavailable", message) : foreignReply(url, response);
}

/** A store that is named is read directly. Otherwise a token means the server that other commands talk to. */
async function openSource(data: string | undefined, env: NodeJS.ProcessEnv) {
  if (!data && !env.LANEKEEPER_DATABASE_URL && (env.LANEKEEPER_TOKEN || env.LANEKEEPER_URL))
    return { from: serverUrl(env), bytes: await download(serverUrl(env), env.LANEKEEPER_TOKEN ?? "") };
  const database = requireDatabase(data, env);
  const from = database.dialect === "sqlite" ? database.file : "PostgreSQL";
  return { from, bytes: takeBackup(database, new Date()) };
}

export function define(command: Command): void {
  printing(command, "lanekeeper backup lanes-monday.backup")
    .argument("<file>", "the file to make")
    .option("--data <dir>", "read this data folder, and not the server at LANEKEEPER_URL")
    .action(async (file: string, options: { data?: string; json?: boolean }) => {
      if (existsSync(file)) throw new Problem("conflict", `${file} already exists. Choose another name.`);
      if (!existsSync(dirname(file))) throw new Problem("not_found", `There is no folder ${dirname(file)}.`);
      const { from, bytes } = await openSource(options.data, process.env);
      // A file gets its name only once it has been read back whole.
      const partial = `${file}.${process.pid}.partial`;
      process.on("exit", () => rmSync(partial, { force: true }));
      void stopSignal().then(() => process.exit(1));
      await pipeline(bytes, createWriteStream(partial, { flags: "wx", mode: 0o600, flush: true })).catch(
        (error: Error) => Promise.reject(new Problem("unavailable", `No backup was made. ${error.message}`)),
      );
      const { takenAt, rows, sealed } = await inspectBackup(partial);
      renameSync(partial, file);
      const reminder =
        "\nIts stored credentials open only with the server's secret, which is not in it. Keep a copy of LANEKEEPER_SECRET, or of the data folder's file `secret`.";
      print(
        options,
        { file, takenAt, rows, storedCredentials: sealed.length },
        () => `Backed up ${rows} rows from ${from} to ${file}.${sealed.length > 0 ? reminder : ""}`,
      );
    });
}
