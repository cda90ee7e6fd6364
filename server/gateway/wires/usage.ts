import { parseUsd } from "@/common/money";

const MAX_TOKENS = 500_000_000;

/** A provider's count, made safe to store. */
export function tokenCount(value: unknown): number {
  return typeof value === "number" && value > 0 ? Math.min(Math.round(value), MAX_TOKENS) : 0;
}

/** OpenRouter and others report dollars in `usage.cost`. */
export function reportedCharge(cost: unknown): bigint | undefined {
  return typeof cost === "number" || typeof cost === "string" ? parseUsd(cost) : undefined;
}
