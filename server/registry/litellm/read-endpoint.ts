import { z } from "zod";
import { addressSchema } from "@/common/registry/address";
import { providerFields } from "@/common/registry/fields";
import { apiKeySchema } from "@/common/registry/patch";
import { PRESETS } from "@/common/registry/presets";
import { placeholderIn, variableIn } from "./placeholders";
import type { Settings } from "./settings";

/** LiteLLM's prefixes, where a provider has another name here. */
const NAMES = new Map(
  Object.entries({
    ollama_chat: "ollama",
    lm_studio: "lmstudio",
    hosted_vllm: "vllm",
    github: "gh",
    nvidia_nim: "nvidia",
    together_ai: "together",
    fireworks_ai: "fireworks",
    cohere_chat: "cohere",
    openai_like: "openai",
    custom_openai: "openai",
  }),
);

/** What LiteLLM adds to an `api_base` by itself. */
const VERSION_PATHS = new Map(Object.entries({ ollama: "/v1", anthropic: "/v1", azure: "/openai/v1" }));

export interface Endpoint {
  /** The kind of provider, as LiteLLM's prefix gives it. */
  kind: string;
  /** Undefined when the file gives none; `variable` is then where LiteLLM would find it. */
  baseUrl?: string;
  variable?: string;
  credential: { apiKeyEnv?: string; apiKey?: string };
}

function kindOfBareName(model: string): string {
  if (model.startsWith("claude-")) return "anthropic";
  return /^(gpt-|chatgpt-|o\d|text-embedding-)/.test(model) ? "openai" : "unknown";
}

/** `openrouter/meta-llama/llama-3` is the model `meta-llama/llama-3` of the kind `openrouter`. */
export function splitModel(model: string, given: string | undefined): { kind: string; name: string } {
  const slash = model.indexOf("/");
  const prefix = slash > 0 && (!given || model.startsWith(`${given}/`)) ? model.slice(0, slash) : undefined;
  const kind = (prefix ?? given ?? kindOfBareName(model)).toLowerCase();
  return { kind: NAMES.get(kind) ?? kind, name: prefix ? model.slice(slash + 1) : model };
}

function readAddress(params: Settings, kind: string): string | undefined {
  const withoutEndpoint = z
    .string()
    .transform((text) => text.trim().replace(/\/(chat\/completions|messages)\/*$/, ""));
  const address = params.read("api_base", withoutEndpoint.pipe(addressSchema));
  const version = VERSION_PATHS.get(kind);
  if (!address || !version) return address;
  const { origin, pathname, search } = new URL(address);
  return pathname.endsWith("/v1") ? address : origin + pathname.replace(/\/$/, "") + version + search;
}

function readCredential(params: Settings): Endpoint["credential"] {
  const given = params.raw("api_key");
  if (given === undefined || (typeof given === "string" && /^none$/i.test(given))) return {};
  const [path, variable] = [[...params.path, "api_key"], variableIn(given)];
  const { source } = params.reading;
  if (variable === undefined) return { apiKey: source.read(path, apiKeySchema, given) };
  const name = placeholderIn(given)?.toUpperCase().replaceAll(".", "_").replace(/^_/, "") ?? variable;
  return { apiKeyEnv: source.read(path, providerFields.shape.apiKeyEnv, name) ?? undefined };
}

/** Where a deployment sends its calls. `shared` is the entry of `credential_list` that it names. */
export function readEndpoint(kind: string, params: Settings, shared: Settings | undefined): Endpoint {
  const holderOf = (key: string) => (shared && params.raw(key) === undefined ? shared : params);
  const addressed = holderOf("api_base");
  return {
    kind,
    variable: variableIn(addressed.raw("api_base")),
    baseUrl: readAddress(addressed, kind),
    credential: readCredential(holderOf("api_key")),
  };
}

/** The name that an endpoint's provider should have, if that is free. */
export function providerNameFor({ kind, baseUrl, variable }: Endpoint): string {
  const preset = [...PRESETS].find(([, known]) => known.keyEnv && known.baseUrl === baseUrl);
  if (preset) return preset[0];
  // `openai/` is also how LiteLLM reaches any server with that API.
  const isGeneric = kind === "openai" || kind === "unknown";
  let name = kind;
  if (isGeneric && variable) name = variable.replace(/_?(API)?_?(BASE|ENDPOINT)?_?(URL)?$/i, "");
  if (isGeneric && baseUrl) {
    const { hostname, host } = new URL(baseUrl);
    name = /\.[a-z]+$/.test(hostname) ? (hostname.split(".").at(-2) ?? host) : host;
  }
  return (
    name
      .toLowerCase()
      .replace(/[^\w.]+/g, "-")
      .replace(/^\W+/, "")
      .slice(0, 50) || "unknown"
  );
}
