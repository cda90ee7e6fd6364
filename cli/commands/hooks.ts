import type { Command } from "commander";
import { join } from "shlex";
import { print, printing, withExample } from "@/cli/output";
import { editFile } from "@/client/hooks/install/edit-file";
import { editModule } from "@/client/hooks/install/edit-module";
import { addHooks, type Change, HOOK_FILE, removeHooks } from "@/client/hooks/install/edit-settings";
import { TARGETS, targetFile } from "@/client/hooks/install/targets";
import { type Harness, type HookOptions, toArguments } from "@/client/hooks/options";
import { packagePath } from "@/common/package-root";
import { withHarness, withHookOptions } from "./hook";

type Options = Omit<HookOptions, "harness"> & { user?: boolean; json?: boolean };

const USER = ["--user", "edit your own settings, for every folder, and not this folder's"] as const;
const KEY_REMINDER =
  "No key was written. Start the agent with LANEKEEPER_KEY and LANEKEEPER_URL in its environment.";

function describe(file: string, changes: Change[], otherwise: string): string {
  if (changes.length === 0) return `${file} ${otherwise}, and is unchanged.`;
  return [`${file}:`, ...changes.map(({ action, what }) => `  ${action} ${what}`)].join("\n");
}

function install(harness: Harness, options: Options): void {
  const { settings, reminder } = TARGETS[harness];
  const file = targetFile(harness, options.user ?? false);
  // Whole paths, since a harness may have another PATH, and takes a hook that it cannot find for a yes.
  const words = [process.execPath, packagePath("dist", HOOK_FILE), ...toArguments({ ...options, harness })];
  const command = join(words);
  const changes = editFile(file, (text) =>
    settings ? addHooks(text, settings, command) : editModule(text, harness, words),
  );
  const summary = describe(file, changes, "already has these hooks");
  print(options, { file, command, changes }, () =>
    [summary, `The hooks run: ${command}`, KEY_REMINDER, reminder].filter(Boolean).join("\n"),
  );
}

function uninstall(harness: Harness, options: Options): void {
  const { settings } = TARGETS[harness];
  const file = targetFile(harness, options.user ?? false);
  const changes = editFile(file, (text) =>
    settings ? removeHooks(text, settings) : editModule(text, harness),
  );
  print(options, { file, changes }, () => describe(file, changes, "has none of Lanekeeper's hooks"));
}

export function define(command: Command): void {
  withExample(command, "lanekeeper hooks install claude-code");
  printing(withHookOptions(command.command("install")), "lanekeeper hooks install codex --user --work")
    .description("Add the hooks to a harness's settings")
    .option(...USER)
    .action(install);
  printing(withHarness(command.command("uninstall")), "lanekeeper hooks uninstall codex --user")
    .description("Take the hooks out again")
    .option(...USER)
    .action(uninstall);
}
