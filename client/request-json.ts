import { text } from "node:stream/consumers";
import { HubError } from "./hub-error";
import { sendRequest } from "./send-request";

interface Exchange {
  headers: Record<string, string>;
  /** Without one, the request is a GET. */
  body?: unknown;
  timeoutMs: number;
}

/** Rejects with a `HubError`, unless the body cannot be written as JSON. */
export async function requestJson<Reply>(url: URL, { headers, body, timeoutMs }: Exchange): Promise<Reply> {
  const payload = body === undefined ? undefined : JSON.stringify(body);
  const signal = AbortSignal.timeout(timeoutMs);
  const options = payload
    ? { method: "POST", headers: { ...headers, "content-type": "application/json" }, signal }
    : { headers, signal };

  let status: number | undefined;
  let reply: Reply & { error?: { code?: string; message?: string } };
  try {
    const response = await sendRequest(url, options, payload);
    status = response.statusCode;
    reply = JSON.parse(await text(response));
  } catch (error) {
    const cause = signal.aborted ? "timed out" : (error as NodeJS.ErrnoException).code;
    throw unreachable(url, cause ?? `HTTP ${status}`);
  }
  if (status && status < 300) return reply;
  const { code, message } = reply?.error ?? {};
  // An error in any other shape is a proxy's, standing in for a hub that is away.
  throw code && message ? new HubError(code, message, status) : unreachable(url, `HTTP ${status}`);
}

function unreachable({ origin }: URL, cause: string): HubError {
  return new HubError("unreachable", `No Lanekeeper server answers at ${origin} (${cause}).`);
}
