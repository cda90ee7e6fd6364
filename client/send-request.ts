// On node:http, because loading fetch takes several times as long as starting Node.
import { request as httpRequest, type IncomingMessage, type RequestOptions } from "node:http";

/** Resolves once the reply's head has come. */
export async function sendRequest(
  url: URL,
  options: RequestOptions,
  body?: string,
): Promise<IncomingMessage> {
  const request = url.protocol === "https:" ? (await import("node:https")).request : httpRequest;
  // As bytes: Node writes headers in the encoding of a string that is sent with them.
  const payload = body === undefined ? undefined : Buffer.from(body);
  return new Promise((resolve, reject) => {
    const sent = request(url, options, resolve).on("error", reject);
    // Node only reports the silence. Without the option, the event is that of its agent's own 5 seconds.
    if (options.timeout) sent.on("timeout", () => sent.destroy(new Error("timed out")));
    sent.end(payload);
  });
}
