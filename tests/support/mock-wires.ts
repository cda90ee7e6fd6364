// A model's turn, `{ reasoning?, text?, calls?: [{ id, name, input }] }`, as each wire's providers send it.
// Every turn reads 12 tokens and writes 5. `events` are the stream's events, each as text.

const wordsOf = (text) => text.split(/(?= )/);
const halvesOf = (text) => [text.slice(0, text.length / 2), text.slice(text.length / 2)];

/** One Messages or Responses stream event, as text. */
export function event(type, fields = {}) {
  return `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`;
}

/** One Chat stream event, as text. */
export function chunk(delta, finish_reason = null, extra = {}) {
  const choices = delta ? [{ index: 0, delta, finish_reason }] : [];
  return `data: ${JSON.stringify({ id: "chatcmpl-mock", object: "chat.completion.chunk", created: 1, model: "mock", choices, ...extra })}\n\n`;
}

function chatTurn({ reasoning, text, calls = [], usage }, request) {
  usage ??= { prompt_tokens: 12, completion_tokens: 5, total_tokens: 17 };
  const finish_reason = calls.length > 0 ? "tool_calls" : "stop";
  const toolCalls = calls.map(({ id, name, input }) => ({
    id,
    type: "function",
    function: { name, arguments: JSON.stringify(input) },
  }));
  const message = {
    role: "assistant",
    content: text ?? null,
    reasoning_content: reasoning,
    tool_calls: calls.length > 0 ? toolCalls : undefined,
  };
  const choices = [{ index: 0, message, finish_reason }];
  return {
    body: {
      id: "chatcmpl-mock",
      object: "chat.completion",
      created: 1,
      model: request.model,
      choices,
      usage,
    },
    events: [
      chunk({ role: "assistant", content: "" }),
      ...(reasoning ? [chunk({ reasoning_content: reasoning })] : []),
      ...(text ? wordsOf(text).map((content) => chunk({ content })) : []),
      ...toolCalls.flatMap((call, index) => [
        chunk({ tool_calls: [{ index, ...call, function: { ...call.function, arguments: "" } }] }),
        ...halvesOf(call.function.arguments).map((half) =>
          chunk({ tool_calls: [{ index, function: { arguments: half } }] }),
        ),
      ]),
      chunk({}, finish_reason),
      ...(request.stream_options?.include_usage ? [chunk(null, null, { usage })] : []),
      "data: [DONE]\n\n",
    ],
  };
}

function messagesBlockEvents(block, index) {
  const [start, deltas] = {
    text: () => [{ text: "" }, wordsOf(block.text).map((text) => ({ type: "text_delta", text }))],
    thinking: () => [
      { thinking: "", signature: "" },
      [
        { type: "thinking_delta", thinking: block.thinking },
        { type: "signature_delta", signature: block.signature },
      ],
    ],
    tool_use: () => [
      { input: {} },
      halvesOf(JSON.stringify(block.input)).map((partial_json) => ({
        type: "input_json_delta",
        partial_json,
      })),
    ],
  }[block.type]();
  return [
    event("content_block_start", { index, content_block: { ...block, ...start } }),
    ...deltas.map((delta) => event("content_block_delta", { index, delta })),
    event("content_block_stop", { index }),
  ];
}

function messagesTurn(
  { reasoning, text, calls = [], usage = { input_tokens: 12, output_tokens: 5 } },
  { model },
) {
  const content = [
    ...(reasoning ? [{ type: "thinking", thinking: reasoning, signature: "c2lnbmVk" }] : []),
    ...(text ? [{ type: "text", text }] : []),
    ...calls.map((call) => ({ type: "tool_use", ...call })),
  ];
  const stop = { stop_reason: calls.length > 0 ? "tool_use" : "end_turn", stop_sequence: null };
  const body = {
    id: `msg_${crypto.randomUUID()}`,
    type: "message",
    role: "assistant",
    model,
    content,
    ...stop,
    usage,
  };
  const opening = { ...body, content: [], stop_reason: null, usage: { ...usage, output_tokens: 1 } };
  return {
    body,
    events: [
      event("message_start", { message: opening }),
      ...content.flatMap(messagesBlockEvents),
      event("message_delta", { delta: stop, usage: { output_tokens: usage.output_tokens } }),
      event("message_stop"),
    ],
  };
}

function responsesItemEvents(item, output_index) {
  const at = { item_id: item.id, output_index };
  const [start, middle] = {
    reasoning: () => [{}, []],
    message: () => {
      const [part] = item.content;
      const inPart = { ...at, content_index: 0 };
      return [
        { content: [] },
        [
          ["content_part.added", { ...inPart, part: { ...part, text: "" } }],
          ...wordsOf(part.text).map((delta) => ["output_text.delta", { ...inPart, delta }]),
          ["output_text.done", { ...inPart, text: part.text }],
          ["content_part.done", { ...inPart, part }],
        ],
      ];
    },
    function_call: () => [
      { arguments: "" },
      [
        ...halvesOf(item.arguments).map((delta) => ["function_call_arguments.delta", { ...at, delta }]),
        ["function_call_arguments.done", { ...at, arguments: item.arguments }],
      ],
    ],
  }[item.type]();
  return [
    ["output_item.added", { output_index, item: { ...item, ...start, status: "in_progress" } }],
    ...middle,
    ["output_item.done", { output_index, item }],
  ];
}

function responsesTurn({ reasoning, text, calls = [], usage }, { model }) {
  usage ??= { input_tokens: 12, output_tokens: 5, total_tokens: 17 };
  const content = [{ type: "output_text", text, annotations: [] }];
  const output = [
    ...(reasoning
      ? [{ type: "reasoning", id: "rs_mock", summary: [{ type: "summary_text", text: reasoning }] }]
      : []),
    ...(text ? [{ type: "message", id: "msg_mock", role: "assistant", status: "completed", content }] : []),
    ...calls.map(({ id, name, input }) => ({
      type: "function_call",
      id: `fc_${id}`,
      call_id: id,
      name,
      arguments: JSON.stringify(input),
      status: "completed",
    })),
  ];
  const body = {
    id: "resp_mock",
    object: "response",
    created_at: 1,
    model,
    status: "completed",
    output,
    usage,
  };
  const events = [
    ["created", { response: { ...body, status: "in_progress", output: [], usage: null } }],
    ...output.flatMap(responsesItemEvents),
    ["completed", { response: body }],
  ];
  return {
    body,
    events: events.map(([type, fields], sequence_number) =>
      event(`response.${type}`, { ...fields, sequence_number }),
    ),
  };
}

/** `{ body, events }` for a turn, on the wire of the request that a mock provider saw. */
export function onWire(turn, { path, json }) {
  if (path.includes("/messages")) return messagesTurn(turn, json);
  return path.includes("/responses") ? responsesTurn(turn, json) : chatTurn(turn, json);
}
