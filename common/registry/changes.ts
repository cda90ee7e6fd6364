import { z } from "zod";
import { LANE_REASONS, type LaneReason } from "@/common/lane-reasons";
import { LANES, type Lane } from "@/common/lanes";
import { laneOut } from "@/common/schemas";
import { SECTIONS, type Section, type Value, valueSchema } from "./patch";

export const laneReasonOut = z.enum(Object.keys(LANE_REASONS) as LaneReason[]);

/** What a patch does to one entry. It holds no credential. */
export const entryChangeOut = z.object({
  section: z.enum(SECTIONS),
  id: z.string(),
  type: z.enum(["added", "changed", "removed"]),
  fields: z.array(z.object({ field: z.string(), before: valueSchema, after: valueSchema })),
  /** On a model that is new, or whose effective lane moves. */
  effectiveLane: z.object({ before: laneOut.nullable(), after: laneOut, reason: laneReasonOut }).optional(),
});
export type EntryChange = z.output<typeof entryChangeOut>;

export const laneCountsOut = z.record(laneOut, z.number());
export type LaneCounts = z.output<typeof laneCountsOut>;

export function countLanes(lanes: Lane[]): LaneCounts {
  const counts = { local: 0, free: 0, paid: 0 };
  for (const lane of lanes) counts[lane]++;
  return counts;
}

/** For example "33 models: 2 local, 16 free, 15 paid". */
export function describeLaneCounts(counts: LaneCounts): string {
  const total = counts.local + counts.free + counts.paid;
  return `${total} ${total === 1 ? "model" : "models"}: ${LANES.map((lane) => `${counts[lane]} ${lane}`).join(", ")}`;
}

/** An entry as the audit log and messages name it. */
export function subjectOf(section: Section, id: string): string {
  return {
    providers: `provider ${id}`,
    models: id,
    chains: `chain ${id}`,
    fleet: "the fleet",
    executors: `executor ${id}`,
    tools: `tool ${id}`,
  }[section];
}

export function describeValue(value: Value): string {
  return (Array.isArray(value) ? value.join(", ") : String(value ?? "")) || "none";
}

const LABELS: Record<string, string> = {
  baseUrl: "address",
  apiKeyEnv: "credential variable",
  apiKey: "stored credential",
  preferredExecutor: "executor hint",
  priceIn: "input price",
  priceOut: "output price",
  priceCacheRead: "cache read price",
  priceCacheWrite: "cache write price",
  priceLongIn: "long-context input price",
  priceLongOut: "long-context output price",
  longContextTokens: "long-context threshold",
  maxOutputTokens: "output limit",
  maxConcurrent: "concurrent calls",
  rpm: "calls a minute",
  verifiedOn: "verification date",
  vanishedOn: "date of vanishing",
  discoverEveryH: "hours between discoveries",
  maxWaitS: "longest wait",
};

/** A field as a sentence names it. */
export function fieldLabel(field: string): string {
  return LABELS[field] ?? field.replace(/S$/, "").replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
}
