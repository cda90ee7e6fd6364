import fc from "fast-check";
import { expect, test } from "vitest";
import { parseUsd, toUsd } from "./money";

test.each([
  [0n, "0.00"],
  [1n, "0.000000001"],
  [1_500_000_000n, "1.50"],
  [1_063_761_250n, "1.06376125"],
  [100_000_000_000n, "100.00"],
  [-500_000_000n, "-0.50"],
])("%s nano-dollars are written as %s", (nanos, text) => expect(toUsd(nanos)).toBe(text));

test.each([
  [" .25 ", 250_000_000n],
  ["5.", 5_000_000_000n],
  [0.1, 100_000_000n],
  [2e-7, 200n],
  ["1E3", 1_000_000_000_000n],
  ["0.0000000001", 1n],
  ["1.0000000010", 1_000_000_001n],
  [1e-100, 1n],
  [5e-324, 1n],
  [0, 0n],
])("%s dollars are read exactly, with a part of a nano-dollar rounded up", (amount, nanos) =>
  expect(parseUsd(amount)).toBe(nanos),
);

test.each(["", ".", "-1", "1,5", "0x10", "e3", "1e9", "1e999", Number.NaN, Number.POSITIVE_INFINITY])(
  "%j is no amount",
  (amount) => expect(parseUsd(amount)).toBeUndefined(),
);

test("every amount below a billion dollars reads back as it was written", () => {
  const readsBack = (nanos) => parseUsd(toUsd(nanos)) === nanos;
  fc.assert(fc.property(fc.bigInt(0n, 10n ** 18n - 1n), readsBack), { seed: 1 });
});
