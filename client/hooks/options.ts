import { parseArgs } from "node:util";
import { Problem } from "@/common/errors";

export const HARNESSES = ["claude-code", "codex", "cursor", "opencode", "pi"] as const;
export type Harness = (typeof HARNESSES)[number];

export interface HookOptions {
  harness: Harness;
  /** The agent's name under a project key. */
  name?: string;
  /** Claim tasks at the end of a turn. */
  work?: boolean;
  executor?: string;
}

export function toArguments({ harness, name, work, executor }: HookOptions): string[] {
  return [harness, name && `--name=${name}`, work && "--work", executor && `--executor=${executor}`].filter(
    (word) => typeof word === "string",
  );
}

export function readArguments(args: string[]): HookOptions {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { name: { type: "string" }, work: { type: "boolean" }, executor: { type: "string" } },
  });
  const harness = HARNESSES.find((name) => name === positionals.join(" "));
  if (!harness) throw new Problem("invalid", `Name one harness: ${HARNESSES.join(", ")}.`);
  return { harness, ...values };
}
