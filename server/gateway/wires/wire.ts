import type { IncomingHttpHeaders } from "node:http";
import type { EventSourceMessage } from "eventsource-parser";
import type { Failure } from "@/common/causes";
import type { Problem } from "@/common/errors";
import type { JsonBody } from "@/server/gateway/json-body";
import type { Usage } from "@/server/ledger/records";
import type { RoutedModel } from "@/server/routing/policy";
import type { Demand } from "./demand";

export interface ClientRequest {
  body: JsonBody;
  headers: IncomingHttpHeaders;
  /** The path and the query. */
  url: string;
  /** A chain or a model, as the client named it. */
  model: string;
  stream: boolean;
  /** Its cost has been bounded by its tokens, so it must bring no other fee. */
  isBounded?: boolean;
}

/** A format that clients call the gateway in. The attempt loop knows nothing else about it. */
export interface Wire {
  name: string;
  route: string;
  /** Throws a `Problem` for a body that no provider could serve. */
  check(request: ClientRequest): void;
  /** How to put the request to a model, or why its meaning cannot be carried there. Cheap: planning asks it of every candidate. */
  exchangeWith(model: RoutedModel, request: ClientRequest): Exchange | Obstacle;
  /** Answers are of use only if they all come from one model, wherever it is served. */
  needsSameModel?: boolean;
  demand(request: ClientRequest, model: RoutedModel): Demand;
  errorBody(problem: Problem): string;
  /** Ends a stream that has begun, in a way that no client takes for a finished answer. */
  errorEvent(problem: Problem, providerBody?: string): string;
  /** Something that this client takes as a sign of life, and otherwise ignores. */
  keepAlive(headers: IncomingHttpHeaders): string;
}

/** Completes a sentence that starts with a model's id. It may name a part of the request, so it is never stored. */
export type Obstacle = string;

/** One way from a client's wire to a provider's and back: passing through, or a translation. */
export interface Exchange {
  prepare(model: RoutedModel, request: ClientRequest): ProviderRequest;
  readReply(body: Buffer, request: ClientRequest): Reply;
  streamReader(request: ClientRequest): StreamReader;
  /** A provider's error body in the client's wire format, where the two differ. */
  translateError?(error: ProviderError): string;
}

export interface ProviderRequest {
  /** Below the provider's address. It may end in a query. */
  path: string;
  headers: Record<string, string>;
  body: Buffer | string;
  /** The names of the client's fields and headers that are not sent. */
  omitted: string[];
  /** Whether the provider objected to something that the next `prepare` for this model will do differently. */
  adaptTo?(error: ProviderError): boolean;
}

/** An error that a provider sent, with a status of its own or inside a 200. */
export interface ProviderError {
  failure: Failure;
  status?: number;
  /** For the errors that go back to the client. */
  body?: string;
  /** Our translation was at fault and has been adapted, so the same model is worth asking again at once. */
  isAdapted?: boolean;
}

export interface Reply {
  error?: ProviderError;
  /** What the client gets. */
  body?: Buffer | string;
  usage?: Usage;
}

/** Turns one provider stream into the client's, and keeps what the gateway must know of it. */
export interface StreamReader {
  /** The text that the client gets for this event, if any. */
  read(event: EventSourceMessage): string;
  /** The client's closing events. Asked for only when the answer is complete. */
  finish(): string;
  /** Text, reasoning or a tool call has arrived, so the stream can be committed. */
  readonly hasContent: boolean;
  /** The model has said why it stopped: nothing of the answer is missing, though usage may be. */
  readonly isComplete: boolean;
  /** Nothing more is worth waiting for. */
  readonly isOver: boolean;
  readonly error: ProviderError | undefined;
  readonly usage: Usage | undefined;
  /** The input's counts, on a wire that gives them before the answer. */
  readonly openingUsage?: Usage;
  /** For estimating usage when the provider's own count never arrives. */
  readonly outputChars: number;
  /** Events that were not valid JSON. */
  readonly skippedEvents: number;
}
