import { expect, test } from "vitest";
import { clientWith, linkToken, PASSWORD, person, signIn } from "@/tests/support/people";
import { testServer } from "@/tests/support/server";
import { onBothDatabases, onPostgresql } from "@/tests/support/storage";

const DEAD = "has been used, has expired or was withdrawn";

const join = (server, url, name, fields) =>
  clientWith(server).session.join.mutate({
    token: linkToken(url),
    name,
    email: `${name}@example.com`,
    password: PASSWORD,
    ...fields,
  });

onBothDatabases("joining", (dialect) => {
  test("the set-up link creates the owner, once, and no later start offers another", async () => {
    const server = await testServer(dialect);
    expect(await clientWith(server).session.current.query()).toMatchObject({
      viewer: null,
      needsOwner: true,
    });
    await join(server, server.setupUrl, "ada", { email: " Ada@Example.com " });
    const ada = await signIn(server, "ADA@example.com");
    expect(await ada.api.session.current.query()).toMatchObject({
      viewer: { name: "ada", email: "ada@example.com", role: "owner" },
      needsOwner: false,
    });
    await expect(join(server, server.setupUrl, "eve")).rejects.toThrow(DEAD);
    await server.close();

    const restarted = await testServer(dialect, { storage: server.storage });
    expect(restarted.setupUrl).toBeUndefined();
    expect((await clientWith(restarted, ada.headers).session.current.query()).viewer.name).toBe("ada");
  });

  test("an invite grants its own role to exactly one of those who race for it", async () => {
    const server = await testServer(dialect);
    const { url } = await server.api.people.invite.mutate({ label: "night shift", role: "operator" });
    await Promise.allSettled(["a", "b", "c"].map((name) => join(server, url, name, { role: "owner" })));
    expect(await server.api.people.list.query()).toMatchObject([{ role: "operator" }]);
    expect(await server.api.people.invites.query()).toEqual([]);
  });

  test("an invite dies when it is withdrawn, and after a week", async () => {
    const server = await testServer(dialect);
    const withdrawn = await server.api.people.invite.mutate({ label: "a", role: "viewer" });
    const old = await server.api.people.invite.mutate({ label: "b", role: "viewer" });
    await server.api.people.withdrawInvite.mutate({ id: withdrawn.id });
    await expect(join(server, withdrawn.url, "a")).rejects.toThrow(DEAD);
    server.clock.advance(7 * 24 * 3_600_000);
    await expect(join(server, old.url, "b")).rejects.toThrow(DEAD);
  });

  test("a refused form names the cause and leaves the link usable", async () => {
    const server = await testServer(dialect);
    await person(server, "viewer", "taken");
    await expect(join(server, server.setupUrl, "taken")).rejects.toThrow("already has an account");
    await expect(join(server, server.setupUrl, "a", { password: "short" })).rejects.toThrow("at least 12");
    await expect(join(server, server.setupUrl, "a", { email: "a" })).rejects.toThrow("name@example.com");
    await join(server, server.setupUrl, "a");
    expect(await server.prisma.user.count()).toBe(2);
  });
});

onPostgresql("joining", () => {
  test("of two replicas' set-up links, each raced on the other replica, one wins", async () => {
    const one = await testServer("postgresql");
    const two = await testServer("postgresql", { storage: one.storage });
    const results = await Promise.allSettled([join(one, two.setupUrl, "a"), join(two, one.setupUrl, "b")]);
    expect(results.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
    expect(await one.prisma.user.count()).toBe(1);
  });
});
