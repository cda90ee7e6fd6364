import type { IncomingHttpHeaders } from "node:http";
import type { EventSourceMessage } from "eventsource-parser";
import type { Failure } from "@/common/causes";
import type { Problem } from "@/common/errors";
import type { JsonBody } from "@/server/gateway/json-body";
import type { Usage } from "@/server/ledger/records";
import type { RoutedModel } from "@/server/routing/policy";

export interface ClientRequest {
  body: JsonBody;
  headers: IncomingHttpHeaders;
  /** A chain or a model, as the client named it. */
  model: string;
  stream: boolean;
}

/** A format that clients call the gateway in. The attempt loop knows nothing else about it. */
export interface Wire {
  name: string;
  route: string;
  /** Throws a `Problem` for a body that no provider could serve. */
  check(request: ClientRequest): void;
  /** How to put the request to a model, or undefined when its meaning cannot be carried there. Cheap: planning asks it of every candidate. */
  exchangeWith(model: RoutedModel, request: ClientRequest): Exchange | undefined;
  errorBody(problem: Problem): string;
  /** Ends a stream that has begun, in a way that no client takes for a finished answer. */
  errorEvent(problem: Problem): string;
  keepAlive: string;
}

/** One way from a client's wire to a provider's and back: passing through, or a translation. */
export interface Exchange {
  prepare(model: RoutedModel, request: ClientRequest): ProviderRequest;
  readReply(body: Buffer, request: ClientRequest): Reply;
  streamReader(request: ClientRequest): StreamReader;
}

export interface ProviderRequest {
  /** Below the provider's address. */
  path: string;
  headers: Record<string, string>;
  body: string;
  /** The names of the client's fields and headers that are not sent. */
  omitted: string[];
}

/** An error that a provider sent, with a status of its own or inside a 200. */
export interface ProviderError {
  failure: Failure;
  status?: number;
  /** JSON in the client's wire format, for the errors that go back to it. */
  body?: string;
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
  /** For estimating usage when the provider's own count never arrives. */
  readonly outputChars: number;
  /** Events that were not valid JSON. */
  readonly skippedEvents: number;
}
