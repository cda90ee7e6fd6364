import { isIPv6 } from "node:net";
import type { FastifyRequest, onRequestHookHandler } from "fastify";
import { Problem } from "@/common/errors";
import type { Config } from "@/server/config";

/** A load balancer asks these under whatever name it knows the machine by. */
const PROBES = new Set(["/healthz", "/readyz"]);

function asHostname(address: string): string {
  const plain = address.toLowerCase().replace(/^::ffff:(?=\d+\.)/, "");
  return isIPv6(plain) ? `[${plain}]` : plain;
}

function refusal(what: string): Problem {
  return new Problem(
    "forbidden",
    `${what} If that is how people reach this server, start it with --public-url set to that address.`,
  );
}

/**
 * Keeps other sites' pages out. A foreign Host is a page that pointed its own name at this address; a foreign
 * Origin is one that sends requests with a visitor's cookie, as a page on another port of localhost can.
 *
 * It runs before every gateway call, hence a callback and no parsing.
 */
export function guard({ host: listening, publicUrl }: Config): onRequestHookHandler {
  const publicAddress = publicUrl ? new URL(publicUrl) : undefined;
  // The Host's port is not compared, since a tunnel or a container maps it to another.
  const ownNames = new Set([
    "127.0.0.1",
    "localhost",
    "[::1]",
    asHostname(listening),
    publicAddress?.hostname,
  ]);

  function check({ headers: { host = "", origin }, socket }: FastifyRequest): Problem | undefined {
    const name = host.replace(/:\d+$/, "").toLowerCase();
    if (!ownNames.has(name) && name !== asHostname(socket.localAddress ?? listening))
      return refusal(`This server does not answer to the name "${name.slice(0, 100)}".`);
    if (origin === undefined || origin === publicUrl) return undefined;
    if (origin === `http://${host}` && host !== publicAddress?.host) return undefined;
    return refusal(`This server takes no requests from pages at ${origin.slice(0, 100)}.`);
  }

  return (request, _reply, done) => {
    const problem = check(request);
    done(problem && PROBES.has(request.routeOptions.url ?? "") ? undefined : problem);
  };
}
