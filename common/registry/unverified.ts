import type { Lane } from "@/common/lanes";

export const VERIFIED_FOR_DAYS = 30;

/** Whether a lane has gone too long without a person's look, or never had one. Nothing rests on a paid one. */
export function isUnverified(
  lane: Lane,
  model: { verifiedOn: string | null; status: string },
  nowMs: number,
): boolean {
  if (lane === "paid" || model.status === "deprecated") return false;
  return model.verifiedOn === null || nowMs - Date.parse(model.verifiedOn) >= VERIFIED_FOR_DAYS * 86_400_000;
}
