import { expect, test } from "vitest";
import { person } from "@/tests/support/people";
import { smallFleet } from "@/tests/support/small-fleet";
import { onBothDatabases } from "@/tests/support/storage";

onBothDatabases("setting a project", (dialect) => {
  test("needs a well-spelt ceiling, and never takes a default", async () => {
    const { api, policy } = await smallFleet(dialect);
    await expect(api.projects.set.mutate({ name: "web" })).rejects.toThrow("Name a ceiling");
    await expect(api.projects.set.mutate({ name: "web", ceiling: "fre" })).rejects.toThrow(
      '"fre" is not a lane',
    );
    expect(policy.current.projects.has("web")).toBe(false);
    expect(await api.projects.set.mutate({ name: " web ", ceiling: " Free " })).toEqual({
      name: "web",
      ceiling: "free",
      previous: null,
      isBudgetChanged: false,
    });
  });

  test("lets an operator lower a ceiling, but neither raise one nor create a project", async () => {
    const server = await smallFleet(dialect);
    const { set } = (await person(server, "operator")).api.projects;
    await expect(set.mutate({ name: "web", ceiling: "local" })).rejects.toThrow("Needs the owner role.");
    await set.mutate({ name: "docs", ceiling: "local" });
    await expect(set.mutate({ name: "docs", ceiling: "free" })).rejects.toThrow("Needs the owner role.");
    expect(await server.prisma.project.findMany()).toMatchObject([{ name: "docs", ceiling: "local" }]);
  });

  test("never lets an operator's lowering undo a lower one that it races", async () => {
    const server = await smallFleet(dialect);
    const { set } = (await person(server, "operator")).api.projects;
    for (let round = 0; round < 8; round++) {
      await server.api.projects.set.mutate({ name: "docs", ceiling: "paid" });
      await Promise.allSettled(["local", "free"].map((ceiling) => set.mutate({ name: "docs", ceiling })));
      expect(server.policy.current.projects.get("docs").ceiling).toBe("local");
    }
  });

  test("from a stale form overwrites nothing, and says who changed what", async () => {
    const server = await smallFleet(dialect);
    await (await person(server, "operator", "olga")).api.projects.set.mutate({
      name: "docs",
      ceiling: "local",
    });
    await expect(
      server.api.projects.set.mutate({ name: "docs", ceiling: "paid", expected: "free" }),
    ).rejects.toThrow('olga changed the ceiling of "docs" from free to local');
    expect(server.policy.current.projects.get("docs").ceiling).toBe("local");
  });

  test("does not create over an existing project, or beside one in another letter case", async () => {
    const { api, prisma } = await smallFleet(dialect);
    await expect(api.projects.set.mutate({ name: "docs", ceiling: "paid", expected: null })).rejects.toThrow(
      "exists",
    );
    await expect(api.projects.set.mutate({ name: "Docs", ceiling: "local" })).rejects.toThrow(
      '"docs" exists',
    );
    expect(await prisma.project.findMany()).toMatchObject([{ name: "docs", ceiling: "free" }]);
  });
});
