import { request } from "undici";
import { expect, test } from "vitest";
import { clientWith, person } from "@/tests/support/people";
import { OWNER_TOKEN, testServer } from "@/tests/support/server";
import { statusBeforeBody } from "@/tests/support/status-before-body";

const PUBLIC_URL = "https://lanes.example";

async function ask(server, headers, path = "/api/trpc/session.current") {
  const { statusCode, body } = await request(server.localUrl + path, { headers });
  return { status: statusCode, text: await body.text() };
}

test("answers to its own names on any port, and tells any other how to become one", async () => {
  const server = await testServer("sqlite", { publicUrl: PUBLIC_URL });
  for (const host of ["127.0.0.1:1", "LOCALHOST:8080", "[::1]:4700", "lanes.example"])
    expect((await ask(server, { host })).status, host).toBe(200);
  for (const host of ["other.example", "localhost.other.example:4700", "192.0.2.1"])
    for (const path of ["/api/trpc/session.current", "/login", "/v1/models"])
      expect(await ask(server, { host, "x-forwarded-host": "localhost" }, path)).toEqual({
        status: 403,
        text: expect.stringContaining("--public-url"),
      });
});

test("a load balancer's probe is answered under any name", async () => {
  const server = await testServer("sqlite");
  expect((await ask(server, { host: "10.1.2.3:4700" }, "/healthz?from=balancer")).status).toBe(200);
});

test("takes requests only from its own pages", async () => {
  const server = await testServer("sqlite", { publicUrl: PUBLIC_URL });
  const status = async (host, origin) => (await ask(server, { host, origin })).status;
  expect(await status("localhost:4700", "http://localhost:4700")).toBe(200);
  expect(await status("lanes.example", PUBLIC_URL)).toBe(200);
  expect(await status("127.0.0.1:4700", PUBLIC_URL)).toBe(200);
  expect(await status("lanes.example", "http://lanes.example")).toBe(403);
  for (const origin of ["http://localhost:3000", "https://other.example", "null"])
    expect(await status("localhost:4700", origin), origin).toBe(403);
});

test("a login cookie writes nothing from another port's page or from a form", async () => {
  const server = await testServer("sqlite");
  const { headers } = await person(server, "owner");
  const elsewhere = clientWith(server, { ...headers, origin: "http://127.0.0.1:3000" });
  await expect(elsewhere.tokens.create.mutate({ name: "x" })).rejects.toThrow("no requests from pages at");
  for (const type of [
    "text/plain",
    "text/plain; application/json",
    "multipart/form-data; boundary=x",
    "application/x-www-form-urlencoded",
  ])
    for (const path of ["/api/trpc/tokens.create", "/api/auth/sign-out"]) {
      const init = { method: "POST", headers: { ...headers, "content-type": type }, body: '{"name":"x"}' };
      expect((await fetch(server.url + path, init)).status).toBe(415);
    }
  expect((await fetch(`${server.url}/api/trpc/tokens.create?input={"name":"x"}`, { headers })).status).toBe(
    405,
  );
  expect(await clientWith(server, headers).tokens.list.query()).toEqual([]);
});

test("a large body is refused before it is read, unless a person sends it within the limit", async () => {
  const server = await testServer("sqlite");
  const path = "/api/trpc/session.join";
  const owner = { authorization: `Bearer ${OWNER_TOKEN}` };
  expect(await statusBeforeBody(server, path, { "content-length": 20_000 })).toBe(401);
  expect(await statusBeforeBody(server, path, { "transfer-encoding": "chunked" })).toBe(401);
  expect(await statusBeforeBody(server, "/api/auth/sign-in/email", { "content-length": 20_000 })).toBe(413);
  expect(await statusBeforeBody(server, "/nowhere", { "content-length": 900_000 })).toBe(404);
  expect(await statusBeforeBody(server, path, { ...owner, "content-length": 16 * 2 ** 20 + 1 })).toBe(413);
  await expect(server.api.tokens.create.mutate({ name: "x".repeat(15 * 2 ** 20) })).rejects.toThrow(
    "at most 80",
  );
});

test("a batch holds at most 25 calls", async () => {
  const server = await testServer("sqlite");
  const batch = (size) => ask(server, {}, `/api/trpc/${Array(size).fill("session.current")}?batch=1`);
  expect((await batch(25)).status).toBe(200);
  expect((await batch(26)).status).toBe(400);
});

test("security headers go to browsers and not to agents", async () => {
  const server = await testServer("sqlite");
  const { headers } = await person(server, "owner");
  const headersOf = async (path) => Object.fromEntries((await fetch(server.url + path, { headers })).headers);
  const opened = ["/api/trpc/session.current", "/api/auth/get-session", "/api/crossings/export"];
  for (const path of [...opened, "/api/backup", "/metrics"])
    expect(await headersOf(path), path).toMatchObject({
      "content-security-policy": expect.stringContaining("frame-ancestors 'none'"),
      "cross-origin-resource-policy": "same-origin",
      "cache-control": "no-store",
    });
  expect(await headersOf("/hub/v1/policy")).not.toHaveProperty("content-security-policy");
});
