import { startPostgresql } from "../../scripts/postgresql.mjs";
import { findChromium, findNginx, findPostgresql } from "../../scripts/test-tools.mjs";

export default async function setup(project) {
  const given = process.env.TEST_POSTGRES_URL;
  const server = !given && findPostgresql() ? await startPostgresql() : undefined;
  project.provide("postgresUrl", given || server?.url);
  project.provide("chromium", await findChromium());
  project.provide("nginx", findNginx());
  return () => server?.stop();
}
