import { expect, test } from "vitest";
import { formatCallCost, formatRelative, formatSum, formatUsd, formatWindow } from "./format";

test.each([
  ["0", "$0.00"],
  ["0.000000001", "<$0.0001"],
  ["0.0042", "$0.0042"],
  ["0.5", "$0.50"],
  ["1234.567", "$1,234.57"],
])("%s dollars read as %s", (usd, text) => {
  expect(formatUsd(usd)).toBe(text);
});

test.each([
  ["2027-01-02T12:00:02Z", "just now"],
  ["2027-01-02T11:55:00Z", "5m ago"],
  ["2027-01-02T14:00:00Z", "in 2h"],
])("at noon, %s reads as %s", (iso, text) => {
  expect(formatRelative(iso, Date.parse("2027-01-02T12:00:00Z"))).toBe(text);
});

test("amounts in a column have one number of places, and none above zero reads as zero", () => {
  const amounts = ["0", "0.00001", "0.125", "12"];
  expect(amounts.map(formatSum)).toEqual(["$0.00", "<$0.01", "$0.13", "$12.00"]);
  expect(amounts.map(formatCallCost)).toEqual(["$0.0000", "<$0.0001", "$0.1250", "$12.0000"]);
});

test("a context window has its usual name", () => {
  const windows = [512, 8192, 128_000, 131_072, 1_047_576, 1_048_576, 1_500_000];
  expect(windows.map(formatWindow)).toEqual(["512", "8K", "128K", "128K", "1M", "1M", "1.5M"]);
});
