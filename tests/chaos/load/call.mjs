// One gateway call, from the run or from a worker's executor. Its prompt carries the facts by which a provider's
// log is judged, and the name of its model carries the tag by which the ledger's row is found.

export const OUTPUT_TOKENS = 10;

const asMessages = (content) => ({ messages: [{ role: "user", content }], max_tokens: OUTPUT_TOKENS });
const WIRES = {
  chat: ["chat/completions", asMessages],
  messages: ["messages", asMessages],
  responses: ["responses", (input) => ({ input, max_output_tokens: OUTPUT_TOKENS })],
  embeddings: ["embeddings", (input) => ({ input })],
};

export function readFacts(body) {
  return JSON.parse(Buffer.from(/facts:([\w-]+)/.exec(body)[1], "base64url"));
}

/** `outcome` is `answered`, `aborted`, `unreachable` or the gateway's error code. */
export async function call(url, key, given) {
  const facts = { ...given, tag: `${given.chain}-${given.id}`, issuedAt: Date.now() };
  const [path, bodyOf] = WIRES[facts.wire];
  const prompt = `facts:${Buffer.from(JSON.stringify(facts)).toString("base64url")}`;
  const { header } = facts.ceilings;
  const ended = (outcome, text = "") => ({ facts, outcome, text, endedAt: Date.now() });
  try {
    const response = await fetch(`${url}/v1/${path}`, {
      method: "POST",
      headers: {
        authorization: `Bearer ${key}`,
        "content-type": "application/json",
        ...(header && { "x-lanekeeper-max-cost-lane": header }),
      },
      body: JSON.stringify({ model: facts.tag, stream: facts.stream, ...bodyOf(prompt) }),
      signal: AbortSignal.timeout(8000),
    });
    if (!response.ok) return ended(response.headers.get("x-lanekeeper-error"), await response.text());
    await (facts.aborts ? response.body.cancel() : response.text());
    return ended(facts.aborts ? "aborted" : "answered");
  } catch {
    return ended("unreachable");
  }
}
