import { expect, test, vi } from "vitest";
import { testHub } from "@/tests/support/hub";
import { fails } from "@/tests/support/mock-provider";
import { OWNER_TOKEN } from "@/tests/support/server";

async function scrape({ url }) {
  const response = await fetch(`${url}/metrics`, { headers: { authorization: `Bearer ${OWNER_TOKEN}` } });
  return (await response.text()).split("\n");
}

test("/readyz says when the ledger or the policy cannot be trusted, and recovers", async () => {
  const fleet = await testHub("sqlite");
  const readiness = async () => {
    const response = await fetch(`${fleet.url}/readyz`);
    return [response.status, ...(await response.json()).reasons];
  };
  expect(await readiness()).toEqual([200]);

  const diskFull = vi.spyOn(fleet.core.db, "direct").mockRejectedValue(new Error("disk full"));
  await fleet.chat();
  await expect.poll(readiness).toEqual([503, "ledger_failing"]);
  expect(await scrape(fleet)).toContain("lanekeeper_ready 0");
  diskFull.mockRestore();
  await expect.poll(readiness).toEqual([200]);
  await fleet.ledger.commit();
  expect(await scrape(fleet)).toContain('lanekeeper_calls_total{outcome="answered"} 1');

  await fleet.prisma.$executeRaw`ALTER TABLE "Event" RENAME TO "Away"`;
  await fleet.core.events.applyCommitted();
  expect(await readiness()).toEqual([503, "policy_unconfirmed"]);
  await fleet.prisma.$executeRaw`ALTER TABLE "Away" RENAME TO "Event"`;
  await expect.poll(readiness).toEqual([200]);
});

test("/metrics counts what the ledger has, under no name that a user chose", async () => {
  const fleet = await testHub("sqlite");
  await fleet.addTask();
  await fleet.chat();
  fleet.local.will(fails(500));
  await fleet.chat();
  await fleet.chat({ model: "paid:m" }, { headers: { "x-lanekeeper-max-cost-lane": "free" } });
  await fleet.hold({ scope: "fleet" });
  await fleet.ledger.commit();

  await scrape(fleet);
  const lines = await scrape(fleet);
  expect(lines).toEqual(
    expect.arrayContaining([
      'lanekeeper_calls_total{outcome="answered"} 2',
      'lanekeeper_calls_total{outcome="refused"} 1',
      'lanekeeper_crossings_total{outcome="crossed"} 1',
      'lanekeeper_crossings_total{outcome="blocked"} 1',
      'lanekeeper_attempts_total{lane="local"} 2',
      'lanekeeper_failed_attempts_total{cause="server_error"} 1',
      'lanekeeper_spent_usd_total{lane="paid"} 0.000022',
      'lanekeeper_tasks{state="queued"} 1',
      "lanekeeper_holds 1",
      "lanekeeper_ready 1",
      expect.stringMatching(/^process_resident_memory_bytes \d+/),
    ]),
  );
  expect(lines.join()).not.toMatch(/"(docs|ada|main|paid:m)"/);
});
