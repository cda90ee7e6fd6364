import type { ServerResponse } from "node:http";
import type { FastifyInstance, FastifyReply } from "fastify";
import { Problem } from "@/common/errors";

/** What anyone may send without saying who they are: room for a sign-in or an invite's form. */
export const ANONYMOUS_BODY_LIMIT_BYTES = 16 * 2 ** 10;

const SECURITY_HEADERS = new Map([
  [
    "content-security-policy",
    // Pages are prerendered with their data in inline scripts, so there is no request to mint a nonce for.
    "default-src 'self'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; " +
      "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
  ],
  ["cross-origin-opener-policy", "same-origin"],
  ["cross-origin-resource-policy", "same-origin"],
  ["referrer-policy", "same-origin"],
  ["x-content-type-options", "nosniff"],
]);

export function setSecurityHeaders(response: ServerResponse): void {
  response.setHeaders(SECURITY_HEADERS);
}

/** For whatever a login cookie can fetch: no proxy's cache keeps it, and no other site's page embeds it. */
export function keepPrivate(reply: FastifyReply): void {
  setSecurityHeaders(reply.raw);
  reply.header("cache-control", "no-store");
}

/** For routes that accept the login cookie. A form cannot post JSON, and another site's script may not. */
export function guardCookieRoutes(scope: FastifyInstance): void {
  scope.addHook("onRequest", async ({ method, headers }, reply) => {
    keepPrivate(reply);
    if (method !== "GET" && !/^application\/json\s*(;|$)/i.test(headers["content-type"] ?? ""))
      throw new Problem("invalid", "Send JSON, with content-type: application/json.", 415);
  });
}
