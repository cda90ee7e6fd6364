import { isLoopbackUrl } from "@/common/addresses";
import { PRESETS } from "@/common/registry/presets";
import { unseal } from "@/server/access/sealing";
import type { Config } from "@/server/config";
import type { Row } from "@/server/db/types";

export type Credential = { state: "none" | "missing" } | { state: "ready"; value: string };

const CLOUD_HOSTS = new Set(
  [...PRESETS.values()].filter(({ keyEnv }) => keyEnv).map(({ baseUrl }) => new URL(baseUrl).hostname),
);

/** Without a credential such a provider would refuse the call, but only after it had been sent the prompt. */
function isKnownCloud({ name, baseUrl, ownHardware }: Row.Provider): boolean {
  if (!baseUrl || isLoopbackUrl(baseUrl)) return false;
  return CLOUD_HOSTS.has(new URL(baseUrl).hostname) || (!ownHardware && !!PRESETS.get(name)?.keyEnv);
}

/**
 * `none`: the provider needs none. `missing`: a well-known cloud provider was given none, its variable is unset,
 * or it was sealed under another secret.
 */
export function readCredential(provider: Row.Provider, config: Config): Credential {
  if (!provider.apiKeySealed && !provider.apiKeyEnv)
    return { state: isKnownCloud(provider) ? "missing" : "none" };
  const stored = provider.apiKeySealed
    ? unseal(config.secret, provider.apiKeySealed)
    : config.credentialEnv[provider.apiKeyEnv ?? ""];
  const value = typeof stored === "string" && stored.trim();
  return value ? { state: "ready", value } : { state: "missing" };
}
