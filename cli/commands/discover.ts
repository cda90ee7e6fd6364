import type { Command } from "commander";
import { adminClient } from "@/cli/admin-client";
import { describeChanges } from "@/cli/describe-changes";
import { durationS } from "@/cli/duration";
import { print, printing } from "@/cli/output";
import { Problem } from "@/common/errors";
import { type Discovery, describeDiscovery } from "@/common/registry/discovery";

interface Options {
  every?: number | "off";
  json?: boolean;
}

function describe(results: Discovery[]): string {
  const lines = results.flatMap((result) => [
    describeDiscovery(result),
    ...describeChanges(result.changes.filter(({ type }) => type !== "added")),
  ]);
  const hasNew = results.some(({ changes }) => changes.some(({ type }) => type === "added"));
  if (hasNew) lines.push("", 'New models count as paid until confirmed. See "lanekeeper model suggestions".');
  return lines.join("\n");
}

async function discover(named: string[], options: Options): Promise<void> {
  const { registry } = adminClient();
  const inUse = async () => (await registry.list.query()).providers.filter(({ retired }) => !retired);
  const names = named.length > 0 ? [...new Set(named)] : (await inUse()).map(({ name }) => name);
  if (names.length === 0) throw new Problem("invalid", "The registry has no provider to ask. Add one first.");

  if (options.every) {
    const discoverEveryH = options.every === "off" ? null : options.every;
    await registry.edit.mutate({ providers: names.map((id) => ({ id, set: { discoverEveryH }, seen: {} })) });
    const when = discoverEveryH ? `every ${discoverEveryH} h` : "only on request";
    return print(
      options,
      { providers: names, discoverEveryH },
      () => `Discovery runs ${when} for ${names.join(", ")}.`,
    );
  }
  const results: Discovery[] = [];
  for (const provider of names) results.push(await registry.discover.mutate({ provider }));
  print(options, results, () => describe(results));
  if (results.some(({ problem }) => problem)) process.exitCode = 1;
}

export function define(command: Command): void {
  printing(command, "lanekeeper discover ollama openrouter", "lanekeeper discover openrouter --every 24h")
    .argument("[providers...]", "by default, every provider that is not retired")
    .option("--every <time>", "set a schedule instead: whole hours, such as 6h or 7d, or off", (text) =>
      text === "off" ? text : durationS(text) / 3600,
    )
    .action(discover);
}
