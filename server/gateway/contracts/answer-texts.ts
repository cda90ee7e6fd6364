import { groupBy } from "@/common/group-by";
import { fields, items, type JsonObject, textOf } from "@/server/gateway/json";

// Each function takes a stream's events, or a plain reply as the only one, and gives the texts that must be JSON.
// A tool call or a refusal has none.

const objectsIn = (list: unknown) => items(list).map(fields);
const joined = (parts: JsonObject[]) => parts.map(({ text }) => textOf(text)).join("");

export function chatTexts(events: readonly JsonObject[]): string[] {
  const pieces = events.flatMap(({ choices }) => objectsIn(choices));
  return [...groupBy(pieces, ({ index }) => index ?? 0).values()].flatMap((choice) => {
    const parts = choice.map(({ message, delta }) => fields(delta ?? message));
    const isExempt =
      choice.some(({ finish_reason }) => finish_reason === "content_filter") ||
      parts.some((part) => part.refusal || part.function_call || items(part.tool_calls).length > 0);
    return isExempt ? [] : parts.map(({ content }) => textOf(content) || joined(objectsIn(content))).join("");
  });
}

export function messagesTexts(events: readonly JsonObject[]): string[] {
  const parts = events.flatMap((event) => [
    event,
    ...objectsIn(event.content),
    fields(event.content_block ?? event.delta),
  ]);
  const isExempt = parts.some(
    ({ type, stop_reason }) => textOf(type).endsWith("tool_use") || stop_reason === "refusal",
  );
  return isExempt ? [] : [joined(parts)];
}

export function responsesTexts(events: readonly JsonObject[]): string[] {
  const last = events.findLast(({ response }) => response);
  const { output, incomplete_details } = fields(last?.response ?? events[0]);
  const streamed = events.flatMap(({ type, item }) =>
    type === "response.output_item.done" ? [fields(item)] : [],
  );
  const outputs = streamed.length > 0 ? streamed : objectsIn(output);
  // Earlier messages are commentary on the way to the answer.
  const content = objectsIn(outputs.findLast(({ type }) => type === "message")?.content);
  const isExempt =
    fields(incomplete_details).reason === "content_filter" ||
    outputs.some(({ type }) => /_(call|approval_request)$/.test(textOf(type))) ||
    content.some(({ type }) => type === "refusal");
  return isExempt ? [] : [joined(content)];
}
