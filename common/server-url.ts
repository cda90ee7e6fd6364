import { Problem } from "./errors";

/** Where a client finds the server, without a trailing slash. */
export function serverUrl(env: Record<string, string | undefined>): string {
  const url = env.LANEKEEPER_URL || "http://127.0.0.1:4700";
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url))
    throw new Problem(
      "invalid",
      `LANEKEEPER_URL is "${url}". It needs an address such as http://127.0.0.1:4700.`,
    );
  return url.replace(/\/+$/, "");
}
