import { fields, items, type JsonObject } from "@/server/gateway/json";
import { DEFAULT_SEARCH, toolsWithoutDefaultSearch } from "@/server/gateway/wires/responses/default-search";
import { fieldsOtherThan, refuseFields, toolSettings } from "@/server/gateway/wires/via-chat/settings";
import { ToolNames } from "@/server/gateway/wires/via-chat/tool-names";
import type { ChatRequest } from "@/server/gateway/wires/via-chat/translation";
import type { ClientRequest } from "@/server/gateway/wires/wire";
import { convertInput } from "./convert-input";
import { convertToolChoice, convertTools } from "./convert-tools";

const NEEDS_THE_PROVIDER = ["previous_response_id", "conversation", "prompt", "moderation", "top_logprobs"];
const TRANSLATED = new Set([
  ...["model", "input", "instructions", "max_output_tokens", "stream", "temperature", "top_p"],
  ...["tools", "tool_choice", "parallel_tool_calls", "reasoning", "text"],
]);

function convertFormat({ type, ...json_schema }: JsonObject): JsonObject | undefined {
  if (type === "json_schema") return { type, json_schema };
  return type === "json_object" ? { type } : undefined;
}

export function responsesToChat({ body: { value: body } }: ClientRequest): ChatRequest {
  refuseFields(body, NEEDS_THE_PROVIDER);
  const toolNames = new ToolNames();
  const fewerTools = toolsWithoutDefaultSearch(body);
  const tools = convertTools(fewerTools ?? items(body.tools), body.input, toolNames);
  const choice = convertToolChoice(body.tool_choice, tools, toolNames);
  const { format, verbosity } = fields(body.text);
  return {
    messages: convertInput(body, toolNames),
    settings: {
      temperature: body.temperature ?? undefined,
      top_p: body.top_p ?? undefined,
      verbosity: verbosity ?? undefined,
      reasoning_effort: fields(body.reasoning).effort ?? undefined,
      response_format: convertFormat(fields(format)),
      ...toolSettings([...tools.values()], choice, body.parallel_tool_calls !== false),
    },
    capField: "max_output_tokens",
    toolNames,
    omitted: [...fieldsOtherThan(body, TRANSLATED), ...(fewerTools ? [DEFAULT_SEARCH] : [])],
  };
}
