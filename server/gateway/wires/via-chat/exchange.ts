import { CAUSES } from "@/common/causes";
import { oncePerRequest } from "@/server/gateway/wires/once-per-request";
import { readErrorBody } from "@/server/gateway/wires/provider-error";
import type { ClientRequest, Exchange, Obstacle, ProviderError } from "@/server/gateway/wires/wire";
import { prepareTranslated } from "./prepare";
import { translateReply } from "./translate-reply";
import { TranslatedStream } from "./translate-stream";
import type { AnswerWriter, ChatRequest } from "./translation";
import { Untranslatable } from "./untranslatable";

/** What a wire must supply to be served by a provider that speaks only Chat. */
interface Translator {
  /** Throws `Untranslatable`. */
  toChat(request: ClientRequest): ChatRequest;
  writer(request: ClientRequest): AnswerWriter;
  errorBody(error: { status: number; message: string; code: string; isOverflow: boolean }): string;
}

/** Gives each request its exchange with Chat providers. The request is converted once, however many are tried. */
export function viaChat({ toChat, writer, errorBody }: Translator) {
  function translateError({ failure, status = 502, body }: ProviderError): string {
    const { message, code } = readErrorBody(body);
    const isOverflow = failure === "context_overflow";
    return errorBody({ status, message: message || `The model ${CAUSES[failure]}.`, code, isOverflow });
  }

  const convert = oncePerRequest(toChat);
  const exchange: Exchange = {
    prepare: (model, request) => prepareTranslated(model, convert(request), request),
    readReply: (body, request) => translateReply(body, convert(request).toolNames, writer(request)),
    streamReader: (request) => new TranslatedStream(convert(request).toolNames, writer(request)),
    translateError,
  };

  return oncePerRequest((request): Exchange | Obstacle => {
    try {
      convert(request);
      return exchange;
    } catch (error) {
      if (error instanceof Untranslatable)
        return `is reached through Chat, which cannot carry ${error.message}`;
      throw error;
    }
  });
}
