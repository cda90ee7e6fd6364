import type { Command } from "commander";

interface Entry {
  summary: string;
  load(): Promise<{ define(command: Command): void }>;
}

export const COMMANDS: Record<string, Entry> = {
  serve: { summary: "Run the dashboard, the gateway and the hub", load: () => import("./commands/serve") },
  demo: { summary: "Try it on a simulated fleet, with no keys", load: () => import("./commands/demo") },
  crossings: {
    summary: "List moves to a dearer lane, newest first",
    load: () => import("./commands/crossings"),
  },
  backup: {
    summary: "Save everything to a file, while the server runs",
    load: () => import("./commands/backup"),
  },
  restore: { summary: "Fill an empty database from a backup", load: () => import("./commands/restore") },
  "reset-password": {
    summary: "Print a one-time link for someone who is locked out",
    load: () => import("./commands/reset-password"),
  },
  fleet: { summary: "Set the budget that all projects share", load: () => import("./commands/fleet") },
  project: {
    summary: "Create projects and set their ceilings and budgets",
    load: () => import("./commands/project"),
  },
  key: { summary: "Make and revoke project and agent keys", load: () => import("./commands/key") },
  explain: {
    summary: "Show which models a call would try, and why not the others",
    load: () => import("./commands/explain"),
  },
  task: { summary: "Queue tasks for agents, and follow them", load: () => import("./commands/task") },
  hold: {
    summary: "Stop the fleet, a project, an agent or a task, and let it go on",
    load: () => import("./commands/hold"),
  },
  worker: {
    summary: "Take tasks from the hub, and run a command for each",
    load: () => import("./commands/worker"),
  },
  run: {
    summary: "Run a command under a ceiling, and print what it spent",
    load: () => import("./commands/run"),
  },
  mcp: {
    summary: "Wrap an MCP server, and add executor hints to its tools",
    load: () => import("./commands/mcp"),
  },
  hints: {
    summary: "Check a file's executor hints against the server's",
    load: () => import("./commands/hints"),
  },
  import: {
    summary: "Show or apply what a registry or LiteLLM file changes",
    load: () => import("./commands/import"),
  },
  hooks: { summary: "Put an interactive coding agent under the hub", load: () => import("./commands/hooks") },
  hook: {
    summary: "Answer one event of a coding agent, read from standard input",
    load: () => import("./commands/hook"),
  },
  model: { summary: "List models and set their lanes", load: () => import("./commands/model") },
  discover: { summary: "Ask providers which models they have", load: () => import("./commands/discover") },
  export: { summary: "Print the registry as a file", load: () => import("./commands/export") },
};
