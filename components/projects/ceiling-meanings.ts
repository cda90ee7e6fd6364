import type { Lane } from "@/common/lanes";

export const CEILING_MEANINGS: Record<Lane, string> = {
  local: "Calls use only models on your own hardware.",
  free: "Calls use local and free models, and never a paid one.",
  paid: "Calls may use any model, uncurated ones too, and can cost money.",
};
