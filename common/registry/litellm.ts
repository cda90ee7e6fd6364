import { z } from "zod";
import { laneOut } from "@/common/schemas";
import { MAX_ENTRIES, MAX_MODELS } from "./patch";

/** What the owner should see before a LiteLLM configuration is applied. */
export const reviewOut = z.object({
  /** Uncurated models that look free or local. */
  lanes: z.array(z.object({ id: z.string(), lane: laneOut, reason: z.string() })),
  /** Providers at a private address, which may be the owner's hardware. */
  hardware: z.array(z.string()),
  /** Chains in which models that look paid follow one that looks free or local. */
  crossings: z.array(z.object({ chain: z.string(), from: z.string(), to: z.array(z.string()) })),
  placeholders: z.array(z.string()),
  leftBehind: z.array(z.string()),
});
export type Review = z.output<typeof reviewOut>;

export const answersSchema = z.object({
  /** The models whose suggested lane the owner confirms. */
  confirm: z.array(z.string().max(300)).max(MAX_MODELS).optional(),
  ownHardware: z.array(z.string().max(300)).max(MAX_ENTRIES).optional(),
});
export type Answers = z.output<typeof answersSchema>;

export const PLACEHOLDER_ADVICE =
  "One that stands for a key is read as the name of a variable in the server's environment. The others are left out.";
