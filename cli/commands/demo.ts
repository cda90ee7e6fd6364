import type { Command } from "commander";
import { wholeNumber } from "@/cli/options";
import { withExample } from "@/cli/output";
import { stopSignal } from "@/cli/stop-signal";

export function define(command: Command): void {
  withExample(command, "lanekeeper demo --port 4701")
    .option("--port <port>", "the port to listen on, on loopback", wholeNumber(0, 65_535), 4700)
    .action(async ({ port }: { port: number }) => {
      const { startDemo } = await import("@/cli/demo/start-demo");
      const stopped = stopSignal();
      console.log("Simulating a day of a small fleet. No real provider is called, and nothing is kept.");
      const demo = await startDemo(port);
      console.log(`
The demo is running at ${demo.url}
Open this link, which signs you in: ${demo.link}

To try the CLI, in another terminal:
  export LANEKEEPER_URL=${demo.url} LANEKEEPER_TOKEN=${demo.ownerToken}

Press Ctrl-C to stop.`);
      await stopped;
      await demo.close();
    });
}
