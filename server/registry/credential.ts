import { unseal } from "@/server/access/sealing";
import type { Config } from "@/server/config";
import type { Row } from "@/server/db/types";

export type Credential = { state: "none" | "missing" } | { state: "ready"; value: string };

/** `none`: the provider needs none. `missing`: its variable is unset, or it was sealed under another secret. */
export function readCredential(provider: Row.Provider, config: Config): Credential {
  if (!provider.apiKeySealed && !provider.apiKeyEnv) return { state: "none" };
  const stored = provider.apiKeySealed
    ? unseal(config.secret, provider.apiKeySealed)
    : config.credentialEnv[provider.apiKeyEnv ?? ""];
  const value = typeof stored === "string" && stored.trim();
  return value ? { state: "ready", value } : { state: "missing" };
}
