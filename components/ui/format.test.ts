import { expect, test } from "vitest";
import { formatRelative, formatUsd } from "./format";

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
