import { fields, items, type JsonObject } from "@/server/gateway/json";
import { exactItems } from "@/server/gateway/wires/exact-items";
import { fieldsOtherThan, refuseFields, toolSettings } from "@/server/gateway/wires/via-chat/settings";
import { ToolNames } from "@/server/gateway/wires/via-chat/tool-names";
import type { ChatRequest } from "@/server/gateway/wires/via-chat/translation";
import type { ClientRequest } from "@/server/gateway/wires/wire";
import { convertMessages } from "./convert-messages";
import { convertToolChoice, convertTools } from "./convert-tools";

const NEEDS_THE_PROVIDER = ["container", "mcp_servers", "thread", "compaction"];
const TRANSLATED = new Set([
  ...[
    "model",
    "messages",
    "system",
    "max_tokens",
    "stream",
    "stop_sequences",
    "temperature",
    "top_p",
    "top_k",
  ],
  ...["tools", "tool_choice", "thinking", "output_config", "output_format"],
]);

/** The three levels that every provider with the setting knows. */
function reasoningEffort({ type, budget_tokens }: JsonObject, effort: unknown): string | undefined {
  if (type === "disabled") return undefined;
  if (effort) return effort === "low" || effort === "medium" ? effort : "high";
  if (typeof budget_tokens !== "number") return undefined;
  if (budget_tokens < 4096) return "low";
  return budget_tokens < 16_384 ? "medium" : "high";
}

function holdsRoundedInteger(value: unknown): boolean {
  if (typeof value === "number") return Math.abs(value) > Number.MAX_SAFE_INTEGER;
  return typeof value === "object" && value !== null && Object.values(value).some(holdsRoundedInteger);
}

/** A model that is shown its own call with a long id rounded goes on to use the wrong id. */
function historyOf({ body }: ClientRequest): readonly unknown[] {
  const messages = items(body.value.messages);
  const isRounded = (message: unknown) =>
    items(fields(message).content).some((block) => holdsRoundedInteger(fields(block).input));
  return messages.some(isRounded) ? exactItems(body, "messages") : messages;
}

export function messagesToChat(request: ClientRequest): ChatRequest {
  const body = request.body.value;
  refuseFields(body, NEEDS_THE_PROVIDER);
  const toolNames = new ToolNames();
  const tools = convertTools(body, toolNames);
  const choice = fields(body.tool_choice);
  const { format = body.output_format } = fields(body.output_config);
  // A message may change the effort from its turn on.
  const effort = [body, ...items(body.messages)]
    .map((part) => fields(fields(part).output_config).effort)
    .findLast(Boolean);
  const { schema } = fields(format);
  const betas = request.headers["anthropic-beta"] ? ["anthropic-beta"] : [];
  return {
    messages: convertMessages(body.system, historyOf(request), toolNames),
    settings: {
      temperature: body.temperature ?? undefined,
      top_p: body.top_p ?? undefined,
      top_k: body.top_k ?? undefined,
      stop: items(body.stop_sequences).length > 0 ? body.stop_sequences : undefined,
      reasoning_effort: reasoningEffort(fields(body.thinking), effort),
      response_format: schema ? { type: "json_schema", json_schema: { name: "answer", schema } } : undefined,
      ...toolSettings(tools, convertToolChoice(choice, toolNames), !choice.disable_parallel_tool_use),
    },
    capField: "max_tokens",
    toolNames,
    omitted: [...fieldsOtherThan(body, TRANSLATED), ...betas],
  };
}
