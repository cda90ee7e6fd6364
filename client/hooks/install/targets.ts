import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { Harness } from "@/client/hooks/options";

export interface Settings {
  events: string[];
  /** What an event's list holds for one command. */
  entry(command: string): object;
  /** Properties that the harness needs beside `hooks`. */
  frame?: object;
}

interface Target {
  folder: string;
  userFolder(env: NodeJS.ProcessEnv): string;
  file: string;
  /** Without it, the file is a module that is wholly Lanekeeper's. */
  settings?: Settings;
  /** What the person must still do. */
  reminder?: string;
}

const SHARED_EVENTS = ["UserPromptSubmit", "PreToolUse", "PostToolUse", "Stop", "SessionEnd"];
const group = (command: string) => ({ hooks: [{ type: "command", command }] });

export const TARGETS: Record<Harness, Target> = {
  "claude-code": {
    folder: ".claude",
    userFolder: (env) => env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude"),
    file: "settings.json",
    settings: { events: [...SHARED_EVENTS, "PostToolUseFailure", "StopFailure"], entry: group },
  },
  codex: {
    folder: ".codex",
    userFolder: (env) => env.CODEX_HOME || join(homedir(), ".codex"),
    file: "hooks.json",
    settings: { events: [...SHARED_EVENTS, "Interrupt"], entry: group },
    reminder:
      "Codex skips new hooks until you trust them in /hooks, and a folder's until you trust the folder.",
  },
  cursor: {
    folder: ".cursor",
    userFolder: () => join(homedir(), ".cursor"),
    file: "hooks.json",
    settings: {
      events: ["beforeSubmitPrompt", "preToolUse", "postToolUse", "afterAgentResponse", "stop", "sessionEnd"],
      entry: (command) => ({ command }),
      frame: { version: 1 },
    },
  },
  opencode: {
    folder: ".opencode",
    userFolder: (env) => join(env.XDG_CONFIG_HOME || join(homedir(), ".config"), "opencode"),
    file: "plugins/lanekeeper.js",
  },
  pi: {
    folder: ".pi",
    userFolder: (env) => env.PI_CODING_AGENT_DIR || join(homedir(), ".pi", "agent"),
    file: "extensions/lanekeeper.js",
    reminder: "Pi loads a project's extensions only once you trust the project.",
  },
};

export function targetFile(harness: Harness, isUser: boolean): string {
  const { folder, userFolder, file } = TARGETS[harness];
  return resolve(isUser ? userFolder(process.env) : folder, file);
}
