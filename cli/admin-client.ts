import { createTRPCClient, httpLink } from "@trpc/client";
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
  return createTRPCClient<AppRouter>({
    links: [
      httpLink({
        url: `${url}/api/trpc`,
        headers: { authorization: `Bearer ${token.trim()}` },
        fetch: (input, init) => fetch(input, init).catch(() => Promise.reject(noServerAt(url))),
      }),
    ],
  });
}
