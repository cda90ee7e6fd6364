import { z } from "zod";
import { type ModelFields, modelFields, modelIdSchema } from "@/common/registry/fields";
import { count, scalar } from "@/common/registry/values";
import { defined, type Facts, perMillion, toPrices } from "@/server/registry/facts";
import { variableIn } from "./placeholders";
import type { Providers } from "./providers";
import { readEndpoint, splitModel } from "./read-endpoint";
import type { Settings } from "./settings";

const text = z.string("This must be text.").trim();
const perToken = scalar("A price must be US dollars a token, zero or more", perMillion);
const { shape } = modelFields;

export interface Deployment {
  group: string;
  id: string;
  /** LiteLLM's own priority within a group: the lowest goes first. */
  order: number;
  mode: string;
  limits: Partial<ModelFields>;
  prices: Facts;
}

function readFacts(params: Settings, info: Settings, timeoutS: number | null | undefined) {
  const price = (key: string) =>
    [params.read(key, perToken), info.read(key, perToken)].find((nanos) => nanos !== undefined);
  const rates = {
    in: price("input_cost_per_token"),
    out: price("output_cost_per_token"),
    cacheRead: price("cache_read_input_token_cost"),
    cacheWrite: price("cache_creation_input_token_cost"),
  };
  const limits = {
    contextWindow: info.read("max_input_tokens", shape.contextWindow),
    maxOutputTokens: info.read("max_output_tokens", shape.maxOutputTokens),
    rpm: params.read("rpm", shape.rpm),
    maxConcurrent: params.read("max_parallel_requests", shape.maxConcurrent),
    timeoutS: params.read("timeout", shape.timeoutS) ?? timeoutS,
    firstTokenTimeoutS: params.read("stream_timeout", shape.firstTokenTimeoutS),
  };
  return { limits: defined(limits), prices: defined(toPrices([rates])) };
}

function required(settings: Settings, key: string): string | undefined {
  const given = settings.raw(key);
  const variable = variableIn(given);
  if (given === undefined) settings.fault(key, `This deployment has no ${key}.`);
  else if (variable)
    settings.reading.notes.add(
      `The deployment on line ${settings.reading.source.lineOf(settings.path)}: its ${key} comes from ${variable}. Write it out.`,
    );
  return settings.read(key, text);
}

function sharedCredential(
  params: Settings,
  credentials: Map<string | undefined, Settings>,
): Settings | undefined {
  const name = params.read("litellm_credential_name", text);
  if (name && !credentials.has(name))
    params.fault("litellm_credential_name", "credential_list has no entry of this name.");
  return name ? credentials.get(name) : undefined;
}

/** The entries of `model_list`. Each one's provider is noted in `providers`. */
export function readDeployments(
  file: Settings,
  providers: Providers,
  timeoutS?: number | null,
): Deployment[] {
  const credentials = new Map(
    file
      .each("credential_list")
      .map((entry) => [entry.read("credential_name", text), entry.within("credential_values")]),
  );
  return file.each("model_list").flatMap((entry) => {
    const [params, info] = [entry.within("litellm_params"), entry.within("model_info")];
    const [group, model] = [required(entry, "model_name"), required(params, "model")];
    if (!group || !model) return [];
    const { kind, name } = splitModel(model, params.read("custom_llm_provider", text));
    const provider = providers.nameOf(readEndpoint(kind, params, sharedCredential(params, credentials)));
    if (name.includes("*")) {
      file.reading.notes.add(
        `The wildcard ${group}: discover the models of ${provider}, or call ${provider}:NAME.`,
      );
      return [];
    }
    const id = file.reading.source.read([...params.path, "model"], modelIdSchema, `${provider}:${name}`);
    const order = params.read("order", count("The order", 0)) ?? Number.MAX_SAFE_INTEGER;
    const mode = info.read("mode", text) ?? "chat";
    return id ? [{ group, id, order, mode, ...readFacts(params, info, timeoutS) }] : [];
  });
}
