import { sendJson } from "./mock-provider";

/** A mock provider's behaviour: this body for any request. */
export const lists = (body) => (response) => sendJson(response, 200, body);

/** Ollama's own listing, and its OpenAI-style one, which does not tell what is relayed. */
export function listsLikeOllama(...models) {
  const data = models.map(({ name }) => ({ id: name, object: "model", owned_by: "library" }));
  return (response, { path }) => sendJson(response, 200, path === "/api/tags" ? { models } : { data });
}

/** An entry of OpenRouter's listing. Prices are dollars a token. */
export function routed(id, prompt, completion = prompt, more = {}) {
  return {
    id,
    context_length: 64_000,
    top_provider: { max_completion_tokens: 4096 },
    pricing: { prompt, completion, ...more },
  };
}
