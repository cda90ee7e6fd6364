import { PACE_MS } from "./answer.mjs";

/** Source code in a tool's result is most of what a coding agent sends: many quotes, line breaks and a little Unicode. */
const CODE =
  'export function greet(name: string) {\n  // Says “hello” → once\n  return format("Hello, %s!", name.trim());\n}\n';

function agentHistory(bytes) {
  const messages = [{ role: "system", content: "You are a careful engineer. ".repeat(300) }];
  for (let turn = 0; JSON.stringify(messages).length < bytes; turn++) {
    const call = {
      id: `call_${turn}`,
      type: "function",
      function: { name: "read", arguments: `{"path":"src/file-${turn}.ts"}` },
    };
    messages.push({ role: "assistant", content: null, tool_calls: [call] });
    messages.push({ role: "tool", tool_call_id: call.id, content: CODE.repeat(25) });
  }
  return messages;
}

const SMALL = {
  messages: [{ role: "user", content: "Summarise the following note. ".repeat(32) }],
  max_tokens: 200,
};

/** `targets` are the mock's behaviours, in the order of trying; `chain` is the same route in Lanekeeper. */
export const WORKLOADS = [
  { id: "small", title: "1 KB call, free lane", chain: ["plain:free"], targets: ["plain"], body: SMALL },
  {
    id: "stream",
    title: "100-event stream, sent at once",
    chain: ["stream:free"],
    targets: ["stream"],
    body: { ...SMALL, stream: true },
  },
  {
    id: "large",
    title: "200 KB request",
    chain: ["plain:free"],
    targets: ["plain"],
    body: { messages: agentHistory(200_000) },
  },
  {
    id: "crossing",
    title: "503, then a crossing",
    chain: ["down:free", "plain:paid"],
    targets: ["down", "plain"],
    body: SMALL,
  },
  {
    id: "paid",
    title: "1 KB call, paid, under a budget",
    chain: ["plain:paid"],
    targets: ["plain"],
    body: SMALL,
  },
  {
    id: "paced",
    title: `100-event stream, an event every ${PACE_MS} ms`,
    chain: ["paced:free"],
    targets: ["paced"],
    body: { ...SMALL, stream: true },
  },
];
