import type { Lane } from "@/common/lanes";
import { PRESETS } from "@/common/registry/presets";

type Env = NodeJS.ProcessEnv;

/** What a harness on a subscription signs in with. */
const LOGINS = ["CLAUDE_CODE_OAUTH_TOKEN"];

/** Ways past the gateway that no preset names: credentials, and switches to another endpoint. */
const BYPASSES = [
  "ANTHROPIC_AUTH_TOKEN",
  "AWS_BEARER_TOKEN_BEDROCK",
  "AZURE_FOUNDRY_API_KEY",
  "AZURE_OPENAI_API_KEY",
  "CLAUDE_CODE_USE_BEDROCK",
  "CLAUDE_CODE_USE_FOUNDRY",
  "CLAUDE_CODE_USE_VERTEX",
  "CODEX_API_KEY",
  "GOOGLE_API_KEY",
  "OLLAMA_API_KEY",
];

/** A key or a token of Lanekeeper's, under whatever name someone has copied it to. */
const OWN_CREDENTIAL = /lk_[a-z]+_[0-9a-f]{48}/;

interface Terms {
  url: string;
  /** The variables that the server's providers read their credentials from. */
  credentialVariables: string[];
  ceiling?: Lane;
  /** Left out for a harness that keeps its own login. */
  gateway?: { key: string; codexHome: string };
}

/** An environment without Lanekeeper's settings, keys and tokens. */
export function withoutOwnCredentials(parent: Env): Env {
  const secrets = [parent.LANEKEEPER_TOKEN, parent.LANEKEEPER_OWNER_TOKEN, parent.LANEKEEPER_SECRET];
  const kept = Object.entries(parent).filter(
    ([name, value = ""]) =>
      !/^LANEKEEPER_/i.test(name) &&
      !OWN_CREDENTIAL.test(value) &&
      !secrets.some((secret) => secret && value === secret),
  );
  return Object.fromEntries(kept) as Env;
}

/** A command's environment: the parent's, without credentials or Lanekeeper's settings, and pointed at the gateway. */
export function commandEnvironment(parent: Env, { url, credentialVariables, ceiling, gateway }: Terms): Env {
  const suggested = [...PRESETS.values()].flatMap(({ keyEnv }) => keyEnv ?? []);
  const withheld = new Set([...suggested, ...BYPASSES, ...credentialVariables].map((n) => n.toUpperCase()));
  for (const login of LOGINS) gateway ? withheld.add(login) : withheld.delete(login);
  const kept = Object.entries(withoutOwnCredentials(parent)).filter(
    ([name]) => !withheld.has(name.toUpperCase()),
  );
  return {
    ...(Object.fromEntries(kept) as Env),
    LANEKEEPER_URL: url,
    // For a runtime that routes for itself.
    ...(ceiling && { LANEKEEPER_MAX_COST_LANE: ceiling, AGENTIC_MAX_COST_LANE: ceiling }),
    ...(gateway && {
      OPENAI_BASE_URL: `${url}/v1`,
      // LangChain and LiteLLM read this name.
      OPENAI_API_BASE: `${url}/v1`,
      OPENAI_API_KEY: gateway.key,
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_AUTH_TOKEN: gateway.key,
      CODEX_HOME: gateway.codexHome,
    }),
  };
}
