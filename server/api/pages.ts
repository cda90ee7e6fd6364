import type { FastifyInstance } from "fastify";
import { Problem } from "@/common/errors";
import { packagePath } from "@/common/package-root";
import { setSecurityHeaders } from "./guard-browser";

async function startNext() {
  Object.assign(process.env, { NODE_ENV: "production", NEXT_TELEMETRY_DISABLED: "1" });
  const { default: next } = await import("next");
  const pages = next({ dir: packagePath(), dev: false });
  await pages.prepare();
  return pages.getRequestHandler();
}

/** Next answers whatever no route does. It loads with the first page, so a server that nobody browses never pays for it. */
export function servePages(app: FastifyInstance): void {
  let handler: ReturnType<typeof startNext> | undefined;
  // No page takes a body, so none is read.
  app.removeAllContentTypeParsers();
  app.setNotFoundHandler(async (request, reply) => {
    if (/^\/(api|hub)\//.test(request.url) || !["GET", "HEAD"].includes(request.method))
      throw new Problem("not_found", `There is no ${request.method} route at this path.`);
    handler ??= startNext();
    const handle = await handler;
    reply.hijack();
    setSecurityHeaders(reply.raw);
    await handle(request.raw, reply.raw);
  });
}
