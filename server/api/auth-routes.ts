import type { FastifyInstance, FastifyRequest } from "fastify";
import { ANONYMOUS_BODY_LIMIT_BYTES, guardCookieRoutes } from "./guard-browser";
import type { Services } from "./services";

/** Where the guesses come from: the socket's peer or whom a trusted proxy names, and for IPv6 its whole /64. */
async function sourceOf(request: FastifyRequest): Promise<string> {
  const { getIP } = await import("better-auth/api");
  return getIP(new Headers({ "x-forwarded-for": request.ip }), {}) ?? "unknown";
}

/** Only these three of better-auth's routes exist: its others would write without an audit entry. */
export async function authRoutes(app: FastifyInstance, { core, logins, throttle }: Services): Promise<void> {
  const limits = { bodyLimit: ANONYMOUS_BODY_LIMIT_BYTES };
  guardCookieRoutes(app);

  function forward({ method, routeOptions, headers: { cookie = "" }, ip, body }: FastifyRequest) {
    return logins.handle(
      new Request(`http://localhost${routeOptions.url}`, {
        method,
        headers: { cookie, "content-type": "application/json", "x-forwarded-for": ip },
        body: JSON.stringify(body),
      }),
    );
  }

  app.post("/api/auth/sign-in/email", limits, async (request) => {
    const refund = throttle.charge(await sourceOf(request));
    const response = await forward(request);
    if (response.ok) refund();
    return response;
  });
  app.post("/api/auth/sign-out", limits, async (request) => {
    const wasSignedIn = await logins.find(request.headers.cookie);
    const response = await forward(request);
    // This login's other tabs still have their subscriptions open.
    if (wasSignedIn) core.events.announce("people");
    return response;
  });
  app.get("/api/auth/get-session", { exposeHeadRoute: false }, forward);
}
