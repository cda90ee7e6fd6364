// Runs the three wires' usage readers over recorded provider replies, and counts how many agree with the reference:
// `npm run bench -- usage-bodies FILE`. The file is tests/dataset/usages.json of pydantic's genai-prices project.
import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { build } from "esbuild";
import { printTable } from "./support/report.mjs";

const READERS = `
  export { readChatUsage as chat } from "./server/gateway/wires/chat/usage";
  export { readMessagesUsage as messages } from "./server/gateway/wires/messages/usage";
  export { readResponsesUsage as responses } from "./server/gateway/wires/responses/reply";`;

async function loadReaders() {
  const stdin = { contents: READERS, resolveDir: `${import.meta.dirname}/..` };
  const { outputFiles } = await build({ stdin, bundle: true, format: "esm", platform: "node", write: false });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}

function wireOf(usage) {
  if ("prompt_tokens" in usage) return "chat";
  if (!("input_tokens" in usage)) return undefined;
  return "input_tokens_details" in usage || "total_tokens" in usage ? "responses" : "messages";
}

/** The file reads each body in the way of every provider. The sender's own adds up to its total, and finds the most. */
function reference(extracted, total) {
  const readings = extracted.map(({ usage }) =>
    ["input", "cache_read", "cache_write", "output"].map((kind) => usage[`${kind}_tokens`] ?? 0),
  );
  const sum = (counts) => counts.reduce((a, b) => a + b);
  const addsUp = ([input, , , output]) => Number(input + output === total);
  return readings.toSorted((a, b) => addsUp(b) - addsUp(a) || sum(b) - sum(a))[0];
}

function counted({ inputTokens, cacheReadTokens, cacheWriteTokens, outputTokens }) {
  return [inputTokens + cacheReadTokens + cacheWriteTokens, cacheReadTokens, cacheWriteTokens, outputTokens];
}

const [file] = process.argv.slice(2);
if (file) {
  const readers = await loadReaders();
  const tallies = { chat: [0, 0], messages: [0, 0], responses: [0, 0] };
  for (const { body, extracted } of JSON.parse(readFileSync(file, "utf8"))) {
    const wire = wireOf(body.usage ?? {});
    if (!wire) continue;
    const ours = counted(readers[wire](body.usage));
    const theirs = reference(extracted, body.usage.total_tokens);
    tallies[wire][0]++;
    if (isDeepStrictEqual(ours, theirs)) tallies[wire][1]++;
    else
      console.log(
        `${body.model} (${wire}): ${ours} here, ${theirs} there, from ${JSON.stringify(body.usage)}`,
      );
  }
  const rows = Object.entries(tallies).map((entry) => entry.flat());
  printTable("Input, cache reads, cache writes and output", ["Wire", "Bodies", "Agree"], rows);
} else console.log("\nusage-bodies is skipped: it needs the path of a file of recorded replies.");
