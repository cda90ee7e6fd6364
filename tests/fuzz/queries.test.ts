import fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "zod";
import { appRouter } from "@/server/api/trpc/router";
import { testHub } from "@/tests/support/hub";
import { OWNER_TOKEN } from "@/tests/support/server";
import { onBothDatabases } from "@/tests/support/storage";
import { oddText, oddValue, runs } from "./fuzz";

const TEXTS = [
  "docs",
  "ada",
  "main",
  "free",
  "0",
  "zzzzzzzzzzzzzzzzzzzzzzzzzz",
  "24h",
  "2027-02-30",
  "0000-01-01",
  "9999-12-31",
];
const RANGES = [
  "all",
  "0000-01-01T00:00Z/9999-12-31T00:00Z",
  "1969-12-01T00:00Z/1970-01-02T00:00Z",
  "2027-01-01T00:00Z/2027-01-01T00:01Z",
  "2999-01-01T00:00Z/2999-02-01T00:00Z",
];

/** Values of the right type, so that most get past the schema to the database. */
function valuesOf(schema) {
  const { type, properties, required = [], anyOf = schema.oneOf, minimum = -1, maximum = 2 ** 31 } = schema;
  if (schema.enum || schema.const) return fc.constantFrom(...(schema.enum ?? [schema.const]));
  if (anyOf) return fc.oneof(...anyOf.map(valuesOf));
  if (!type || type === "string") return fc.oneof(fc.constantFrom(...TEXTS, ...RANGES), oddText);
  if (type === "integer" || type === "number") return fc.constantFrom(minimum, 1, maximum);
  if (type === "boolean") return fc.boolean();
  if (type === "array") return fc.array(valuesOf(schema.items), { maxLength: 2 });
  if (!properties) return oddValue;
  const fields = Object.entries(properties).map(([name, field]) => [name, valuesOf(field)]);
  return fc.record(Object.fromEntries(fields), { requiredKeys: required });
}

const QUERIES = Object.entries(appRouter._def.procedures)
  .filter(([, { _def }]) => _def.type === "query" && _def.inputs.length > 0)
  .map(([path, { _def }]) => [path, _def.inputs[0]]);

onBothDatabases("the dashboard's queries", (dialect) => {
  test("page through every row once at any page size, and take any cursor or filter without a fault", async () => {
    const fleet = await testHub(dialect);
    for (const name of ["b", "B", "a b", "a-b", "ab", "_", "10", "9"]) {
      await fleet.agent(name).heartbeat({});
      const taskId = await fleet.addTask({ title: name });
      await fleet.hold({ scope: "task", taskId });
      await fleet.chat();
    }
    await fleet.ledger.commit();
    await expect.poll(() => fleet.prisma.agent.count()).toBe(9);

    for (const list of ["agents", "tasks", "holds", "calls", "audit"]) {
      const idsIn = async (limit, cursor) => {
        const { items, nextCursor } = await fleet.api[list].list.query({ limit, cursor });
        return [
          ...items.map(({ id, name }) => id ?? name),
          ...(nextCursor ? await idsIn(limit, nextCursor) : []),
        ];
      };
      const all = await idsIn(200);
      expect(all.length, list).toBeGreaterThanOrEqual(8);
      for (const limit of [1, 3, all.length]) expect(await idsIn(limit), list).toEqual(all);
    }

    const faults = new Map();
    for (const [path, schema] of QUERIES) {
      const inputs = valuesOf(z.toJSONSchema(schema, { io: "input", unrepresentable: "any" }));
      const accepted = fc.sample(inputs, runs(200)).filter((input) => schema.safeParse(input).success);
      for (const input of new Set(accepted.slice(0, runs(10).numRuns).map((each) => JSON.stringify(each)))) {
        const response = await fetch(`${fleet.url}/api/trpc/${path}?input=${encodeURIComponent(input)}`, {
          headers: { authorization: `Bearer ${OWNER_TOKEN}` },
        });
        await response.text();
        if (response.status >= 500)
          faults.set(path, `${input} ${fleet.logs.at(-1)?.err?.message.slice(-200)}`);
      }
    }
    expect(faults).toEqual(new Map());
  });
});
