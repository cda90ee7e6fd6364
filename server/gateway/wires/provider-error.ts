import type { Failure } from "@/common/causes";
import { fields, type JsonObject, numberOf, parseObject, textOf } from "@/server/gateway/json";
import type { ProviderError } from "./wire";

/** How OpenAI, Anthropic, Gemini, vLLM, llama.cpp, LM Studio, Bedrock, xAI and Groq say that the input is too long. */
const CONTEXT_OVERFLOW =
  /context_length_exceeded|exceed_context_size|request_too_large|(prompt|input) is too long|maximum (context|prompt|model) length|context (window|length|size|limit)|exceeds the maximum number of tokens|reduce the length of the messages/i;

const CONTENT_REFUSAL =
  /content_policy_violation|content_filter|content (management|filtering) policy|invalid_prompt|ResponsibleAIPolicyViolation|prohibited_content|requires moderation|flagged_input|safety system/i;

/** Gemini answers a bad key, and Anthropic an empty account, with a 400. */
const ACCOUNT_PROBLEM = /API key not valid|API_KEY_INVALID|API key expired|credit balance is too low/i;

const EXAMINED_CHARS = 4000;
/** Python servers quote the request after this, and a prompt may well speak of a context window. */
const QUOTED_REQUEST = /[{,]\s*\\?["']input\\?["']\s*:.*/s;

/** What an error response means for failover. The text is only matched here: it may quote the prompt. */
export function classifyError(status: number, text: string): Failure {
  if (status === 429) return "rate_limited";
  if (status === 408) return "timeout";
  const start = text.slice(0, EXAMINED_CHARS).replace(QUOTED_REQUEST, "");
  if (status >= 500)
    return /context_length_exceeded|exceed_context_size/.test(start) ? "context_overflow" : "server_error";
  if (status < 400) return "bad_reply";
  if (CONTENT_REFUSAL.test(start)) return "content_refused";
  if (status === 401 || status === 402 || status === 403 || ACCOUNT_PROBLEM.test(start))
    return "provider_denied";
  if (status === 404 || status === 405 || status === 410) return "model_not_found";
  return status === 413 || CONTEXT_OVERFLOW.test(start) ? "context_overflow" : "bad_request";
}

function impliedStatus({ code, status, type }: JsonObject): number {
  const given = [code, status]
    .map(numberOf)
    .find((number) => Number.isInteger(number) && number >= 400 && number < 600);
  if (given) return given;
  const kind = `${typeof code === "string" ? code : ""} ${typeof type === "string" ? type : ""}`;
  if (kind.includes("rate_limit")) return 429;
  return kind.includes("invalid_request") || CONTEXT_OVERFLOW.test(kind) || CONTENT_REFUSAL.test(kind)
    ? 400
    : 502;
}

/** An error object that arrived inside a 200. `body` is the JSON that holds it. */
export function embeddedError(error: unknown, body: string): ProviderError {
  const status = impliedStatus(fields(error));
  return { failure: classifyError(status, JSON.stringify(error ?? "")), status, body };
}

/** The message and code in a provider's error, in any of the layouts that providers use. */
export function readErrorBody(body = ""): { message: string; code: string } {
  // Gemini wraps its error in an array.
  const outer = parseObject(body.trim().replace(/^\[|\]$/g, ""));
  const asWritten = body.trim().slice(0, EXAMINED_CHARS);
  // Plain text says what is wrong. A proxy's HTML page does not.
  if (!outer) return { message: asWritten.startsWith("<") ? "" : asWritten, code: "" };
  const { message, code } = fields(outer.error ?? outer);
  // Servers built on FastAPI describe a bad field in a structure.
  const words = message ?? outer.detail ?? textOf(outer.error);
  return { message: typeof words === "string" ? words : asWritten, code: textOf(code) };
}
