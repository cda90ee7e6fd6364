import { json } from "node:stream/consumers";
import { createTRPCClient, httpLink } from "@trpc/client";
import { sendRequest } from "@/client/send-request";
import { Problem } from "@/common/errors";
import { serverUrl } from "@/common/server-url";
import type { AppRouter } from "@/server/api/trpc/router";

export function noServerAt(url: string): Problem {
  return new Problem(
    "unavailable",
    `No server answers at ${url}. Start one with "lanekeeper serve", or set LANEKEEPER_URL.`,
  );
}

/** A tRPC client of the running server. No login is kept on disk, where an agent could use it to lift its own hold. */
export function adminClient(url = serverUrl(process.env), token = process.env.LANEKEEPER_TOKEN) {
  if (!token)
    throw new Problem("unauthorized", "Set LANEKEEPER_TOKEN to an API token from the Settings page.");
  const headers = { authorization: `Bearer ${token.trim()}`, "content-type": "application/json" };
  const link = httpLink({
    url: `${url}/api/trpc`,
    async fetch(input, init) {
      const response = await sendRequest(
        new URL(String(input)),
        { method: init?.method, headers },
        init?.body as string | undefined,
      ).catch(() => Promise.reject(noServerAt(url)));
      return { ok: response.statusCode === 200, json: () => json(response) };
    },
  });
  return createTRPCClient<AppRouter>({ links: [link] });
}
