import type { Command } from "commander";

interface Entry {
  summary: string;
  load(): Promise<{ define(command: Command): void }>;
}

export const COMMANDS: Record<string, Entry> = {
  serve: { summary: "Run the dashboard, the gateway and the hub", load: () => import("./commands/serve") },
};
