import { randomInt } from "node:crypto";
import type { ServerResponse } from "node:http";
import Fastify from "fastify";
import type { DemoClock } from "./clock";
import { demoListing } from "./listing";

/** How often each provider fails, and with what status. */
const FLAWS: Record<string, { share: number; status: number }> = {
  "gpu-box": { share: 0.16, status: 503 },
  "free-cloud": { share: 0.25, status: 429 },
  "metered-cloud": { share: 0.02, status: 500 },
};

const WORDS = "This answer comes from the demo, and no model wrote it.".split(/(?= )/);

function makeUsage() {
  const [prompt, completion] = [randomInt(4000, 60_000), randomInt(200, 2500)];
  return { prompt_tokens: prompt, completion_tokens: completion, total_tokens: prompt + completion };
}

async function streamAnswer(response: ServerResponse, model: string, clock: DemoClock): Promise<void> {
  const send = (fields: object) =>
    response.write(
      `data: ${JSON.stringify({ id: "chatcmpl-demo", object: "chat.completion.chunk", model, ...fields })}\n\n`,
    );
  response.writeHead(200, { "content-type": "text/event-stream" });
  for (const content of WORDS) {
    send({ choices: [{ index: 0, delta: { role: "assistant", content }, finish_reason: null }] });
    await clock.wait(randomInt(100, 500));
  }
  send({ choices: [{ index: 0, delta: {}, finish_reason: "stop" }] });
  send({ choices: [], usage: makeUsage() });
  response.end("data: [DONE]\n\n");
}

/** Plays every provider, on loopback: `urlOf(name)` is that provider's base URL. */
export async function startFakeProvider(clock: DemoClock) {
  const app = Fastify({ forceCloseConnections: true });
  app.post<{ Params: { provider: string }; Body: { model: string; stream?: boolean } }>(
    "/:provider/v1/chat/completions",
    async ({ params, body: { model, stream } }, reply) => {
      await clock.wait(randomInt(150, 900));
      const flaw = FLAWS[params.provider];
      if (flaw && clock.random() < flaw.share)
        return reply.status(flaw.status).send({ error: { message: "A simulated failure." } });
      if (stream) return streamAnswer(reply.hijack().raw, model, clock);
      const message = { role: "assistant", content: WORDS.join("") };
      const choices = [{ index: 0, message, finish_reason: "stop" }];
      return { id: "chatcmpl-demo", object: "chat.completion", model, choices, usage: makeUsage() };
    },
  );
  app.get<{ Params: { provider: string } }>("/:provider/v1/models", ({ params }) => ({
    data: demoListing(params.provider),
  }));
  const url = await app.listen({ host: "127.0.0.1", port: 0 });
  return { urlOf: (provider: string) => `${url}/${provider}/v1`, close: () => app.close() };
}
