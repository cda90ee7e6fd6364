import { readdir } from "node:fs/promises";
import fastifyStatic from "@fastify/static";
import type { FastifyInstance } from "fastify";
import { Problem } from "@/common/errors";
import { packagePath } from "@/common/package-root";
import { setSecurityHeaders } from "./guard-browser";

const ROOT = packagePath("out");
/** Files whose names change with their content. */
const HASHED = /^_next\/static\//;
const FOREVER = { maxAge: "1y", immutable: true };
/** A package's files all bear one date, so neither that nor a tag made from it would tell of an upgrade. */
const EVERY_TIME = { etag: false, lastModified: false };

/** The built files by the path that asks for each. */
async function listFiles(): Promise<Map<string, string>> {
  const files = (await readdir(ROOT, { recursive: true })).filter((file) =>
    /\.(?!gz$)[a-z0-9]{2,5}$/.test(file),
  );
  return new Map(files.map((file) => [`/${file.replace(/(^index)?\.html$/, "")}`, file]));
}

/**
 * Next renders every page when it builds, so serving one is sending a file. Its server stays out of this process,
 * where it would take a third of the memory and slow every call.
 */
export async function servePages(app: FastifyInstance): Promise<void> {
  let files: ReturnType<typeof listFiles> | undefined;
  await app.register(fastifyStatic, { root: ROOT, serve: false, preCompressed: true });
  // No page takes a body, so none is read.
  app.removeAllContentTypeParsers();
  app.setNotFoundHandler(async ({ url, method }, reply) => {
    if (/^\/(api|hub)\//.test(url) || !["GET", "HEAD"].includes(method))
      throw new Problem("not_found", `There is no ${method} route at this path.`);
    files ??= listFiles();
    const file = (await files).get(url.replace(/(?<=.)\/?(\?.*|$)/, ""));
    setSecurityHeaders(reply.raw);
    if (!file) return reply.status(404).sendFile("404.html", EVERY_TIME);
    return reply.sendFile(file, HASHED.test(file) ? FOREVER : EVERY_TIME);
  });
}
