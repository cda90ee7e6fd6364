import { createHash } from "node:crypto";
import { hostname } from "node:os";
import { join } from "node:path";
import envPaths from "env-paths";
import { HubClient } from "@/client/hub-client";
import { findKey } from "@/client/hub-headers";
import type { HookOptions } from "./options";

/** A person waits on each request, so a hub that is slow counts as away. */
const CHECK_TIMEOUT_MS = 2000;
/** A claim whose answer is not waited for costs its task an attempt. */
const WRITE_TIMEOUT_MS = 6000;

/** One conversation's way to the hub, and to what is remembered of it. */
export interface Link {
  options: HookOptions;
  conversation: string;
  hub: HubClient;
  patientHub: HubClient;
  /** The holds and hints are the agent's, so that a new conversation starts with them. */
  files: { conversation: string; holds: string; hints: string };
}

function digest(...parts: unknown[]): string {
  return createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 32);
}

/** Throws if the environment has no key or a bad address. */
export function openLink(options: HookOptions, conversation: string): Link {
  // Not the conversation's own name, or starting another would be a way out of an agent hold.
  const agent = options.name ?? `${options.harness}@${hostname()}`;
  // A worker speaks to the hub for its command, whose key is the worker's lease.
  const key = process.env.LANEKEEPER_TASK_ID ? process.env.LANEKEEPER_KEY : findKey(process.env);
  const hub = new HubClient({ key, agent, requestTimeoutMs: CHECK_TIMEOUT_MS });
  // Runs share a folder, since one of its own would never be tidied again.
  const folder = join(
    envPaths("lanekeeper-hooks", { suffix: "" }).data,
    digest(hub.url, process.env.LANEKEEPER_KEY),
  );
  // An agent key is one agent, whichever harness uses it.
  const identity = key?.trim().startsWith("lk_agent_") ? digest(key) : digest(key, agent);
  return {
    options,
    conversation,
    hub,
    patientHub: new HubClient({ key, agent, requestTimeoutMs: WRITE_TIMEOUT_MS }),
    files: {
      conversation: join(folder, "conversations", `${digest(conversation)}.json`),
      holds: join(folder, `holds-${identity}.json`),
      hints: join(folder, "hints.json"),
    },
  };
}
