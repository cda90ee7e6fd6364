import type { Hold } from "./hub-types";

export function describeHolds(holds: Hold[]): string {
  return holds.map(({ placedBy, reason }) => `Held by ${placedBy}: ${reason}`).join("; ");
}
