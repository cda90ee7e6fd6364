import { expect, test } from "vitest";
import { linkToken, PASSWORD, person, withToken } from "@/tests/support/people";
import { testServer } from "@/tests/support/server";
import { onBothDatabases } from "@/tests/support/storage";
import { hashToken } from "./tokens";

onBothDatabases("the audit log", (dialect) => {
  test("holds every change to people and tokens, and no secret", async () => {
    const server = await testServer(dialect);
    const { people, tokens, audit } = server.api;
    const bob = await person(server, "viewer", "bob");
    const { id, token } = await withToken(server, bob);
    await tokens.revoke.mutate({ id });
    await bob.api.session.changePassword.mutate({ current: PASSWORD, password: `${PASSWORD}!` });
    await people.setRole.mutate({ id: bob.id, role: "operator" });
    const invite = await people.invite.mutate({ label: "cy", role: "viewer" });
    await people.withdrawInvite.mutate({ id: invite.id });
    await people.remove.mutate({ id: bob.id });

    const { items } = await audit.list.query();
    expect(items.map(({ actor, action }) => `${actor}: ${action}`).reverse()).toEqual([
      "Owner token: invite.create",
      "bob: person.join",
      "bob: token.create",
      "Owner token: token.revoke",
      "bob: password.change",
      "Owner token: person.set-role",
      "Owner token: invite.create",
      "Owner token: invite.withdraw",
      "Owner token: person.remove",
    ]);
    expect(items[3]).toMatchObject({
      subject: bob.email,
      before: { role: "viewer" },
      after: { role: "operator" },
    });
    for (const secret of [token, linkToken(invite.url), PASSWORD].flatMap((text) => [text, hashToken(text)]))
      expect(JSON.stringify([items, server.logs])).not.toContain(secret);

    const { actions, actors } = await audit.filters.query();
    expect(actions.toSorted()).toEqual([...new Set(items.map(({ action }) => action))].sort());
    expect(actors.map(({ name }) => name).sort()).toEqual(["Owner token", "bob"]);
  });

  test("pages by cursor within its filters", async () => {
    const { api, clock } = await testServer(dialect);
    const startsAt = [];
    for (const label of ["a", "b", "c", "d"]) {
      clock.advance(3_600_000);
      startsAt.push(new Date(clock.now()).toISOString());
      await api.people.invite.mutate({ label, role: "viewer" });
    }
    const subjects = async (input) =>
      (await api.audit.list.query(input)).items.map(({ subject }) => subject).join("");
    const { nextCursor: cursor } = await api.audit.list.query({ limit: 2 });
    expect(await subjects({ cursor })).toBe("ba");
    expect(await subjects({ cursor, range: `${startsAt[1]}/${startsAt[3]}` })).toBe("b");
    expect(await subjects({ range: `${startsAt[0]}/${startsAt[3]}` })).toBe("cba");
    clock.advance(1_800_000);
    expect(await subjects({ range: "1h" })).toBe("d");
    expect(await subjects({ subject: "c", actorId: "owner-token" })).toBe("c");
    expect(await subjects({ action: "hold.place" })).toBe("");
    await api.projects.set.mutate({ name: "e", ceiling: "free" });
    await api.tasks.add.mutate({ project: "e", title: "Write" });
    expect(await subjects({ limit: 2 })).toMatch(/^task \w+e$/);
    await api.runs.start.mutate({ project: "e", program: "make" });
    expect(await subjects({ limit: 2, withoutWork: true })).toBe("ed");
  });
});
