import { expect, test } from "vitest";
import { testFleet } from "@/tests/support/fleet";
import { lists, routed } from "@/tests/support/listings";
import { raiseNotices } from "./raise-notices";

test("a listed price on a free model raises an alert", async () => {
  const { api, core, free, logs, policy, watchdog } = await testFleet("sqlite");
  free.will(lists({ data: [routed("m", "0.000001")] }));
  await api.registry.discover.mutate({ provider: "free" });
  await raiseNotices(core, policy.current, watchdog.alerts);
  expect(logs.filter(({ alert }) => alert)).toMatchObject([
    { alert: "lane_suspended", model: "free:m", msg: expect.stringContaining("lists a price") },
  ]);
});
