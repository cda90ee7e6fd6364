import { expect, test } from "vitest";
import { clientWith, person, withToken } from "@/tests/support/people";
import { testServer } from "@/tests/support/server";
import { onBothDatabases, onPostgresql } from "@/tests/support/storage";

/** Opens the live subscription. `text` grows as events arrive. */
async function subscribe(server, headers) {
  const stream = { text: "", isOpen: true };
  const { body } = await fetch(`${server.url}/api/trpc/live.changes`, { headers });
  const sink = new WritableStream({ write: (text) => void (stream.text += text) });
  void Promise.allSettled([body.pipeThrough(new TextDecoderStream()).pipeTo(sink)]).then(
    () => (stream.isOpen = false),
  );
  await expect.poll(() => stream.text).toContain("topics");
  return stream;
}

async function ends(stream) {
  await expect.poll(() => stream.isOpen, { timeout: 10_000 }).toBe(false);
  expect(stream.text).toContain("Your access has ended.");
}

onBothDatabases("identify", (dialect) => {
  test("a new role binds the login and the tokens, and open pages hear of it", async () => {
    const server = await testServer(dialect);
    const [ada, bob] = [await person(server, "owner", "ada"), await person(server, "owner", "bob")];
    const token = await withToken(server, bob);
    const stream = await subscribe(server, bob.headers);
    await ada.api.people.setRole.mutate({ id: bob.id, role: "viewer" });
    for (const { api } of [bob, token])
      await expect(api.people.invites.query()).rejects.toThrow("Yours is viewer");
    await expect.poll(() => stream.text).toContain('["people"]');
  });

  test("removal ends the login, the tokens and the open subscription", async () => {
    const server = await testServer(dialect);
    const bob = await person(server, "viewer");
    const token = await withToken(server, bob);
    const stream = await subscribe(server, bob.headers);
    await server.api.people.remove.mutate({ id: bob.id });
    for (const { api } of [bob, token]) await expect(api.people.list.query()).rejects.toThrow("Sign in");
    await ends(stream);
  });

  test("signing out ends the login and its other tabs' subscriptions", async () => {
    const server = await testServer(dialect);
    const { headers, api } = await person(server, "viewer");
    const stream = await subscribe(server, headers);
    const init = { method: "POST", headers: { ...headers, "content-type": "application/json" }, body: "{}" };
    expect((await fetch(`${server.url}/api/auth/sign-out`, init)).status).toBe(200);
    await expect(api.people.list.query()).rejects.toThrow("Sign in");
    await ends(stream);
  });

  test("a token is seen and revoked only by its person or an owner", async () => {
    const server = await testServer(dialect);
    const [viewer, operator] = [await person(server, "viewer"), await person(server, "operator")];
    const { id, headers, api } = await withToken(server, viewer);
    const stream = await subscribe(server, headers);
    expect(await operator.api.tokens.list.query()).toEqual([]);
    await expect(operator.api.tokens.revoke.mutate({ id })).rejects.toThrow("no live API token");
    expect(await api.tokens.list.query()).toMatchObject([{ id }]);
    await server.api.tokens.revoke.mutate({ id });
    await expect(api.people.list.query()).rejects.toThrow("Sign in");
    await ends(stream);
  });

  test("a wrong token is not rescued by a cookie", async () => {
    const server = await testServer(dialect);
    const { headers } = await person(server, "owner");
    const api = clientWith(server, { ...headers, authorization: "Bearer lk_api_wrong" });
    await expect(api.people.list.query()).rejects.toThrow("Sign in");
  });
});

onPostgresql("identify", () => {
  test("a login works on another replica, and a removal binds there", async () => {
    const one = await testServer("postgresql");
    const two = await testServer("postgresql", { storage: one.storage });
    const { id, headers } = await person(one, "viewer");
    const stream = await subscribe(two, headers);
    await one.api.people.remove.mutate({ id });
    await expect(clientWith(two, headers).people.list.query()).rejects.toThrow("Sign in");
    await ends(stream);
  });
});
