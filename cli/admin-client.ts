import { createTRPCClient, httpLink } from "@trpc/client";
import { Problem } from "@/common/errors";
import { serverUrl } from "@/common/server-url";
import type { AppRouter } from "@/server/api/trpc/router";
import { askServer, foreignReply, readReply } from "./ask-server";

/** A tRPC client of the running server. No login is kept on disk, where an agent could use it to lift its own hold. */
export function adminClient(url = serverUrl(process.env), token = process.env.LANEKEEPER_TOKEN) {
  if (!token)
    throw new Problem("unauthorized", "Set LANEKEEPER_TOKEN to an API token from the Settings page.");
  const link = httpLink({
    url: "/api/trpc",
    async fetch(path, init) {
      const body = init?.body as string | undefined;
      const response = await askServer(url, { path: String(path), token, method: init?.method, body });
      const reply = await readReply(url, response);
      if (!reply?.result && typeof reply?.error?.code !== "number") throw foreignReply(url, response);
      return { ok: response.statusCode === 200, json: async () => reply };
    },
  });
  return createTRPCClient<AppRouter>({ links: [link] });
}
