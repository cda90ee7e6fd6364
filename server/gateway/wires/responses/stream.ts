import { fields, type JsonObject, textOf } from "@/server/gateway/json";
import { TypedStreamReader } from "@/server/gateway/wires/typed-stream";
import { readResponsesUsage, responseError } from "./reply";

const LAST_EVENT = /^response\.(completed|incomplete|failed)$/;

export class ResponsesStreamReader extends TypedStreamReader {
  protected readonly essential =
    /response\.(created|output_item|content_part|function_call|custom_tool_call)/;

  finish(): string {
    return "";
  }

  protected follow(type: string, event: JsonObject): void {
    if (type.endsWith(".delta")) this.count(event.delta);
    else if (LAST_EVENT.test(type)) {
      const { usage, error, status } = fields(event.response);
      this.usage = readResponsesUsage(usage);
      this.isOver = true;
      if (type === "response.failed" || status === "failed") this.error = responseError(error);
      else this.isComplete = true;
    } else if (type === "error" || event.error) this.error = responseError(event.error ?? event);
    else if (type === "response.output_item.added" && isToolCall(event)) {
      this.hasContent = true;
      this.openToolCalls++;
    } else if (type === "response.output_item.done") {
      this.hasContent = true;
      if (isToolCall(event)) this.openToolCalls--;
    }
  }
}

function isToolCall({ item }: JsonObject): boolean {
  return textOf(fields(item).type).endsWith("_call");
}
