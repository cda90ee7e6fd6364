import { z } from "zod";
import { hintFields } from "@/common/hints/fields";
import { LANES } from "@/common/lanes";
import { splitModelId } from "@/common/model-id";
import { lineSchema } from "@/common/schemas";
import { WIRE_NAMES } from "@/common/wires";
import { addressSchema } from "./address";
import { count, day, flag, oneOf, price, scalar, seconds, setOf } from "./values";

export const STATUSES = ["active", "deprecated", "quarantined"] as const;
export const SUSPENSIONS = ["charged", "address_changed", "listed_price"] as const;
export const DELIVERIES = ["stream", "whole"] as const;

export const MAX_CHAIN_MODELS = 200;

export const providerNameSchema = scalar(
  "A provider's name must be up to 64 letters, digits, dots, dashes or underscores, other than executor",
  (text) => (/^\w[\w.-]{0,63}$/.test(text) && text !== "executor" ? text : undefined),
);

export const modelIdSchema = scalar(
  "A model's id must be provider:name, without spaces, with a name of up to 200 characters",
  (text) => (splitModelId(text) ? text : undefined),
);

export const chainNameSchema = scalar(
  "A chain's name must be up to 120 letters, digits or . _ - : / @ +, and cannot start with executor:",
  (text) => (/^(?!executor:)\w[\w.:/@+-]{0,119}$/.test(text) ? text : undefined),
);

const aliasSchema = scalar(
  "An alias must be up to 200 characters without spaces, in which * stands for any text",
  (text) => (/^[!-~]{1,200}$/.test(text) ? text : undefined),
);

// Capitals only, so that a credential pasted here by mistake is refused rather than shown to everyone.
const keyEnvSchema = z
  .string("The credential's variable must be text.")
  .trim()
  .regex(
    /^[A-Z_][A-Z\d_]{0,99}$/,
    "The credential's variable must be a name in capitals, such as GPU_BOX_KEY, and not the credential itself.",
  )
  .refine(
    (name) => !name.startsWith("LANEKEEPER_"),
    "A LANEKEEPER_ setting cannot be used as a provider's credential.",
  );

const limits = {
  maxConcurrent: count("The limit on concurrent calls").nullable(),
  rpm: count("The limit on calls a minute").nullable(),
};

export const providerFields = z.strictObject({
  baseUrl: addressSchema.nullable(),
  wires: setOf("The wires", oneOf("A wire", WIRE_NAMES), WIRE_NAMES.length)
    .min(1, "A provider must speak at least one wire.")
    .transform((wires) => WIRE_NAMES.filter((wire) => wires.includes(wire))),
  ownHardware: flag("Own hardware"),
  apiKeyEnv: keyEnvSchema.nullable(),
  ...limits,
  discoverEveryH: count("The hours between discoveries", 1, 720).nullable(),
  retired: flag("Retired"),
});

export const modelFields = z.strictObject({
  lane: oneOf("The lane", LANES).nullable(),
  status: oneOf("The status", STATUSES),
  evidence: z
    .string("The evidence must be text.")
    .transform((text) => text.replace(/\s+/g, " "))
    .pipe(lineSchema("The evidence", 1000))
    .nullable(),
  verifiedOn: day("The date of verification").nullable(),
  suspension: oneOf("The suspension", SUSPENSIONS).nullable(),
  vanishedOn: day("The date of vanishing").nullable(),
  remoteHost: lineSchema("The remote host", 300).nullable(),
  capability: lineSchema("The capability", 80).nullable(),
  ...hintFields.shape,
  priceIn: price("The input price").nullable(),
  priceOut: price("The output price").nullable(),
  priceCacheRead: price("The cache read price").nullable(),
  priceCacheWrite: price("The cache write price").nullable(),
  priceLongIn: price("The long-context input price").nullable(),
  priceLongOut: price("The long-context output price").nullable(),
  longContextTokens: count("The long-context threshold").nullable(),
  contextWindow: count("The context window").nullable(),
  maxOutputTokens: count("The output limit").nullable(),
  ...limits,
  firstTokenTimeoutS: seconds("The first token timeout", 0.001).nullable(),
  idleTimeoutS: seconds("The idle timeout", 0.001).nullable(),
  timeoutS: seconds("The timeout", 0.001).nullable(),
});

export const chainFields = z.strictObject({
  models: setOf("A chain's models", modelIdSchema, MAX_CHAIN_MODELS),
  aliases: setOf("A chain's aliases", aliasSchema, 50),
  delivery: oneOf("The delivery", DELIVERIES),
  retries: count("The number of retries", 0, 10),
  maxWaitS: seconds("The longest wait", 0),
  cooldownS: seconds("The cooldown", 0),
});

export const fleetFields = z.strictObject({ backupChain: chainNameSchema.nullable() });

export type ProviderFields = z.output<typeof providerFields>;
export type ModelFields = z.output<typeof modelFields>;
export type ChainFields = z.output<typeof chainFields>;
export type FleetFields = z.output<typeof fleetFields>;

/** Whether a change of address may set this suspension, and reconfirming at the new one lift it. */
export function yieldsToAddress(suspension: ModelFields["suspension"]): boolean {
  return suspension === null || suspension === "address_changed";
}

/** For a new chain, and for a request that names one model or an executor. */
export const DEFAULT_CHAIN_SETTINGS = {
  delivery: "stream",
  retries: 1,
  maxWaitS: 5,
  cooldownS: 15,
} as const satisfies Partial<ChainFields>;

/** Where long-context prices start on a model that has them and names no threshold. */
export const DEFAULT_LONG_CONTEXT_TOKENS = 200_000;
