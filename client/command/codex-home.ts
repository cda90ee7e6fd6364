import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { parse, stringify, type TomlTable } from "smol-toml";

const CONFIG = "config.toml";
/** Codex loads `.env` into its environment, which would bring credentials back. */
const NOT_SHARED = new Set([CONFIG, "auth.json", ".env"]);

/** A file that Codex itself could not read is no reason to refuse a command that may not be Codex. */
function readSettings(file: string, warn: (line: string) => void): TomlTable {
  try {
    return existsSync(file) ? parse(new TextDecoder().decode(readFileSync(file))) : {};
  } catch {
    warn(`${file} cannot be read as TOML, so Codex would run without your settings.`);
    return {};
  }
}

/**
 * Codex takes its provider from a file, and prefers its stored login to the environment. So a command gets a Codex
 * home in `scratch`: links to the user's own, without the login, and with the gateway as the only provider.
 */
export function makeCodexHome(scratch: string, url: string, warn: (line: string) => void): string {
  const own = resolve(process.env.CODEX_HOME || join(homedir(), ".codex"));
  const home = join(scratch, "codex");
  mkdirSync(home);
  for (const name of existsSync(own) ? readdirSync(own) : [])
    if (!NOT_SHARED.has(name)) symlinkSync(join(own, name), join(home, name));

  const settings = readSettings(join(own, CONFIG), warn);
  for (const profile of Object.values(settings.profiles ?? {})) delete profile.model_provider;
  const lanekeeper = {
    name: "Lanekeeper",
    base_url: `${url}/v1`,
    env_key: "OPENAI_API_KEY",
    wire_api: "responses",
  };
  writeFileSync(
    join(home, CONFIG),
    stringify({ ...settings, model_provider: "lanekeeper", model_providers: { lanekeeper } }),
  );
  return home;
}
