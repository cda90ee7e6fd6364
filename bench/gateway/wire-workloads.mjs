import { WORKLOADS } from "./workloads.mjs";

// The first three Chat workloads, said on the other wires.

function asMessages({ messages, ...rest }) {
  const turn = ({ role, content, tool_calls, tool_call_id }) => {
    if (tool_call_id)
      return { role: "user", content: [{ type: "tool_result", tool_use_id: tool_call_id, content }] };
    const use = ({ id, function: call }) => ({
      type: "tool_use",
      id,
      name: call.name,
      input: JSON.parse(call.arguments),
    });
    return { role, content: tool_calls?.map(use) ?? content };
  };
  return { ...rest, messages: messages.map(turn) };
}

function asResponses({ messages, max_tokens, ...rest }) {
  const item = ({ role, content, tool_calls, tool_call_id }) => {
    if (tool_call_id) return { type: "function_call_output", call_id: tool_call_id, output: content };
    return (
      tool_calls?.map((call) => ({ type: "function_call", call_id: call.id, ...call.function })) ?? {
        role,
        content,
      }
    );
  };
  return { ...rest, max_output_tokens: max_tokens, input: messages.flatMap(item) };
}

export const BASE_WORKLOADS = WORKLOADS.slice(0, 3);

/** A provider whose name ends in `-all` speaks every wire. The others speak only Chat. */
export const WAYS = [
  { title: "Chat", path: "/v1/chat/completions", convert: (body) => body, suffix: "" },
  { title: "Messages", path: "/v1/messages", convert: asMessages, suffix: "-all" },
  { title: "Responses", path: "/v1/responses", convert: asResponses, suffix: "-all" },
  { title: "Messages to Chat", path: "/v1/messages", convert: asMessages, suffix: "" },
  { title: "Responses to Chat", path: "/v1/responses", convert: asResponses, suffix: "" },
];
