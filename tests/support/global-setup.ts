import { startPostgresql } from "./postgresql";

export default async function setup(project) {
  const given = process.env.TEST_POSTGRES_URL;
  const server = given ? undefined : await startPostgresql();
  project.provide("postgresUrl", given ?? server?.url);
  return () => server?.stop();
}
