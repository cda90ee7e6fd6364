import type { Command } from "commander";

interface Entry {
  summary: string;
  load(): Promise<{ define(command: Command): void }>;
}

export const COMMANDS: Record<string, Entry> = {
  serve: { summary: "Run the dashboard, the gateway and the hub", load: () => import("./commands/serve") },
  "reset-password": {
    summary: "Print a one-time link for someone who is locked out",
    load: () => import("./commands/reset-password"),
  },
};
