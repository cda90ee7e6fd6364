import { isUtf8 } from "node:buffer";
import { spawn } from "node:child_process";
import { Socket } from "node:net";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { withoutOwnCredentials } from "@/client/command/environment";
import { superviseChild } from "@/client/command/supervise-child";
import { readEnvCeiling } from "@/common/env-ceiling";
import { HubLink } from "./hub-link";
import { lines } from "./lines";
import { Relay, type RelayOptions } from "./relay";

/** How long the output of a server that has exited may stay open, as it does while a process that it left holds it. */
const DRAIN_MS = 1000;

export type WrapOptions = Omit<RelayOptions, "ceiling">;

async function* toServer(relay: Relay, input: AsyncIterable<Buffer>) {
  for await (const line of lines(input))
    if (await relay.fromClient(line.toString()).catch(() => true)) yield line;
}

function hinted(relay: Relay, line: Buffer): Buffer | string {
  try {
    return (isUtf8(line) && relay.fromServer(line.toString())) || line;
  } catch {
    return line;
  }
}

async function* toClient(relay: Relay, output: AsyncIterable<Buffer>) {
  for await (const line of lines(output)) yield hinted(relay, line);
}

/** Runs a stdio MCP server behind this process's own standard streams, and resolves to its exit status. */
export async function wrapServer(
  file: string,
  args: string[],
  options: WrapOptions,
  log: (line: string) => void,
) {
  const ceiling = readEnvCeiling(process.env)?.lane;
  const hub = new HubLink(options.name, log);
  const relay = new Relay(hub, { ...options, ceiling }, (line) => process.stdout.write(line));
  const env = withoutOwnCredentials(process.env);
  const { child, status } = superviseChild(() =>
    spawn(file, args, { env, stdio: ["pipe", "pipe", "inherit"] }),
  );

  // A broken pipe means that one side has gone, and the other then sees its own pipe close.
  const ignore = () => {};
  process.stdout.on("error", ignore);
  pipeline(toServer(relay, process.stdin), child.stdin).catch(ignore);
  const drained = pipeline(toClient(relay, child.stdout), process.stdout, { end: false }).catch(ignore);
  try {
    return await status;
  } finally {
    await Promise.race([drained, sleep(DRAIN_MS, undefined, { ref: false })]);
    if (child.stdout instanceof Socket) child.stdout.unref();
    process.stdin.destroy();
    await hub.report();
  }
}
