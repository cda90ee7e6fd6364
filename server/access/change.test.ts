import { expect, test } from "vitest";
import { person, withToken } from "@/tests/support/people";
import { testServer } from "@/tests/support/server";
import { onBothDatabases } from "@/tests/support/storage";
import { SYSTEM } from "./actor";
import { change } from "./change";
import { identify } from "./identify";

const KIND = { action: "project.create", permission: "policy:manage", topic: "projects" };

const createProject = (name, fail) => async (tx, now) => {
  await tx.project.create({ data: { name, ceiling: "free", createdAt: now } });
  if (fail) throw new Error("failed after writing");
  return { result: name, audit: [{ subject: name, after: { ceiling: "free" } }] };
};

onBothDatabases("change", (dialect) => {
  test("binds, and is audited, by the time it returns", async () => {
    const { core, policy, prisma } = await testServer(dialect);
    await change(core, SYSTEM, KIND, createProject("docs"));
    expect(policy.current.projects.get("docs").ceiling).toBe("free");
    expect(await prisma.auditEntry.findMany()).toMatchObject([
      {
        actor: "Lanekeeper",
        action: "project.create",
        subject: "docs",
        before: null,
        after: '{"ceiling":"free"}',
      },
    ]);
  });

  test("leaves nothing behind when it fails, and undoes nobody else's write", async () => {
    const { core, policy, prisma } = await testServer(dialect);
    const numbers = Array.from({ length: 20 }, (_, n) => n);
    await Promise.allSettled(
      numbers.flatMap((n) => [
        change(core, SYSTEM, KIND, createProject(`p${n}`, n % 2 === 1)),
        prisma.agent.create({ data: { project: "p0", name: `a${n}`, createdAt: new Date() } }).then(),
      ]),
    );
    expect(await prisma.project.count()).toBe(10);
    expect(await prisma.auditEntry.count()).toBe(10);
    expect(await prisma.agent.count()).toBe(20);
    expect(policy.current.revision).toBe(10);
  });

  test("refuses someone whose token, role or account went after their request arrived", async () => {
    const server = await testServer(dialect);
    const { core, api, prisma } = server;
    await person(server, "owner", "ada");
    const bob = await person(server, "owner", "bob");
    const token = await withToken(server, bob);
    const [byLogin, byToken] = [await identify(server, bob.headers), await identify(server, token.headers)];
    const create = (actor, name) => change(core, actor, KIND, createProject(name));
    await Promise.all([create(byLogin, "a"), create(byToken, "b")]);

    await api.tokens.revoke.mutate({ id: token.id });
    await expect(create(byToken, "c")).rejects.toMatchObject({ code: "unauthorized" });
    await api.people.setRole.mutate({ id: bob.id, role: "operator" });
    await expect(create(byLogin, "c")).rejects.toThrow("Your role has just changed to operator");
    await api.people.remove.mutate({ id: bob.id });
    await expect(create(byLogin, "c")).rejects.toMatchObject({ code: "unauthorized" });
    expect(await prisma.project.count()).toBe(2);
  });

  test("refuses a role that lacks the permission", async () => {
    const { core, prisma } = await testServer(dialect);
    const operator = { ...SYSTEM, role: "operator" };
    await expect(change(core, operator, KIND, createProject("docs"))).rejects.toThrow(
      "Needs the owner role.",
    );
    expect(await prisma.project.count()).toBe(0);
  });
});
