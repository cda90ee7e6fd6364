import { expect, test } from "vitest";
import { testFleet } from "@/tests/support/fleet";
import { streamsForever } from "@/tests/support/mock-provider";
import { smallFleet } from "@/tests/support/small-fleet";
import { onBothDatabases } from "@/tests/support/storage";

onBothDatabases("the preview of a hold", (dialect) => {
  test("counts its agents, and those heard from lately", async () => {
    const { api, prisma, clock } = await smallFleet(dialect);
    await api.projects.set.mutate({ name: "web", ceiling: "free" });
    const seen = (project, name, agoMs) => ({
      project,
      name,
      createdAt: new Date(),
      lastSeenAt: new Date(clock.now() - agoMs),
    });
    await prisma.agent.createMany({
      data: [seen("docs", "busy", 0), seen("docs", "idle", 600_000), seen("web", "busy", 0)],
    });
    const covered = api.holds.covered.query;
    expect(await covered({ scope: "fleet" })).toMatchObject({ projects: 2, agents: 4, activeAgents: 2 });
    expect(await covered({ scope: "project", project: "docs" })).toMatchObject({
      projects: 1,
      agents: 3,
      activeAgents: 1,
    });
    expect(await covered({ scope: "agent", agent: "idle" })).toMatchObject({
      projects: 1,
      agents: 1,
      activeAgents: 0,
    });
  });

  test("counts the running calls that it would cut", async () => {
    const { api, chat, local } = await testFleet(dialect);
    await api.keys.create.mutate({ project: "docs", agent: "idle" });
    local.will(streamsForever());
    const stream = await chat({ stream: true });
    expect(await api.holds.covered.query({ scope: "agent", agent: "ada" })).toMatchObject({
      runningCalls: 1,
    });
    expect(await api.holds.covered.query({ scope: "agent", agent: "idle" })).toMatchObject({
      runningCalls: 0,
    });
    await stream.body.cancel();
  });
});
