import { Command } from "commander";
import manifest from "@/package.json";
import { COMMANDS } from "./commands";

const program = new Command("lanekeeper")
  .description("The control plane for fleets of AI agents: cost lanes, ceilings and holds.")
  .version(manifest.version)
  .enablePositionalOptions()
  .showHelpAfterError("Add --help to see how it is used.")
  .addHelpText("after", "\nExample:\n  lanekeeper demo");

// Only the command that is asked for is loaded, so that none pays for another's imports.
const asked = process.argv[process.argv[2] === "help" ? 3 : 2];
for (const [name, { summary, load }] of Object.entries(COMMANDS)) {
  const command = program.command(name).description(summary);
  if (name === asked) (await load()).define(command);
}

await program.parseAsync().catch((error: unknown) => {
  console.error(`lanekeeper: ${error instanceof Error ? error.message : error}`);
  process.exitCode ||= 1;
});
