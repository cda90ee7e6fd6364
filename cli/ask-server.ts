import type { IncomingMessage } from "node:http";
import { json } from "node:stream/consumers";
import { sendRequest } from "@/client/send-request";
import { Problem } from "@/common/errors";

interface Question {
  path: string;
  token: string;
  method?: string;
  body?: string;
}

interface Reply {
  result?: unknown;
  error?: { code?: unknown; message?: unknown };
}

const MAX_SILENCE_MS = 300_000;

function noAnswer(url: string, { code, message }: NodeJS.ErrnoException): Problem {
  return new Problem(
    "unavailable",
    code === "ECONNREFUSED"
      ? `No server answers at ${url}. Start one with "lanekeeper serve", or set LANEKEEPER_URL.`
      : `The request to ${url} failed: ${message.trim() || code}.`,
  );
}

/** It follows no redirect, which could lead the token elsewhere. */
export function askServer(url: string, { path, token, method, body }: Question): Promise<IncomingMessage> {
  const headers = { authorization: `Bearer ${token.trim()}`, "content-type": "application/json" };
  return sendRequest(new URL(url + path), { method, headers, timeout: MAX_SILENCE_MS }, body).catch((error) =>
    Promise.reject(noAnswer(url, error)),
  );
}

/** Undefined when it is not JSON, as a proxy's page is not. */
export function readReply(url: string, response: IncomingMessage): Promise<Reply | undefined> {
  return (json(response) as Promise<Reply>).catch((error) =>
    error instanceof SyntaxError ? undefined : Promise.reject(noAnswer(url, error)),
  );
}

export function foreignReply(url: string, { statusCode, headers: { location } }: IncomingMessage): Problem {
  const what = location ? `a redirect to ${location.split("?")[0]}` : `HTTP ${statusCode}`;
  return new Problem(
    "unavailable",
    `${url} answered with ${what}, and not as Lanekeeper's API does. Check LANEKEEPER_URL, and any proxy in between.`,
  );
}
