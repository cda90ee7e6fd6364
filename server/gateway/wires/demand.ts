import { fields, items, type JsonObject, textOf } from "@/server/gateway/json";
import type { JsonBody } from "@/server/gateway/json-body";
import { type Extras, typeName } from "./extras";

/** What a request may use, for bounding its cost. */
export interface Demand {
  /** The fields that cap the output. None on a wire that has no output. */
  capFields: readonly string[];
  /** The one to send when the client sent none. */
  capField: string;
  /** NaN when the request does not give it as a number. */
  outputs: number;
  /** Separate prompts, each of which may fill the context window. */
  inputs?: number;
  /** Its input is not bounded by its bytes. */
  refersOutside: boolean;
  /** Names something in it that is not priced by the token. */
  ownFee?: string;
  cachesForAnHour?: boolean;
}

const MAX_OUTPUTS = 1_000_000;
const LIST_PRICE_TIERS: unknown[] = ["auto", "default", "flex", "standard_only"];
/** Parts whose tokens have nothing to do with the bytes of their address or their encoding. */
const OUTSIDE_PART = /image|video|audio|document|file|item_reference|container|compaction|screenshot/;
const STORED_STATE = [
  "previous_response_id",
  "conversation",
  "prompt",
  "container",
  "thread",
  "cached_content",
];

interface Found {
  types: Set<string>;
  hasHourCache: boolean;
}

/** Looks at every object, whatever the wire nests it in. Finding too much only makes the bound larger. */
function survey(value: unknown, found: Found): Found {
  if (typeof value !== "object" || value === null) return found;
  const { type, ttl, encrypted_content } = fields(value);
  if (typeof type === "string") found.types.add(type);
  if (ttl === "1h") found.hasHourCache = true;
  if (type === "reasoning" && !encrypted_content) found.types.add("item_reference");
  for (const inner of Object.values(value)) survey(inner, found);
  return found;
}

function ownFee(body: JsonObject, { providerTools: [tool] }: Extras, types: Set<string>): string | undefined {
  if (tool) return `the provider-run tool ${typeName(tool.type)}`;
  if (body.web_search_options || body.search_parameters || body.enable_search) return "web search";
  if (body.service_tier != null && !LIST_PRICE_TIERS.includes(body.service_tier)) return "its `service_tier`";
  if (body.speed != null && body.speed !== "standard") return "its `speed`";
  if (body.inference_geo != null && body.inference_geo !== "global") return "its `inference_geo`";
  if (body.prediction) return "a predicted output";
  // A compaction is a further pass over the input.
  const edits = [...items(body.context_management), ...items(fields(body.context_management).edits)];
  if (body.compaction || edits.some((edit) => textOf(fields(edit).type).startsWith("compact")))
    return "compaction by the provider";
  const hasMedia = types.has("input_audio") || items(body.modalities).some((kind) => kind !== "text");
  return hasMedia ? "audio or generated images" : undefined;
}

/** Servers differ in how they read a text as a number: to Python's, "1_0" is ten. */
function countOf(value: unknown): number {
  return typeof value === "number" ? value : value == null ? 1 : Number.NaN;
}

/** The demand of a request on any wire that generates text. */
export function textDemand(
  { value: body, outline }: JsonBody,
  extras: Extras,
  capFields: readonly string[],
  capField: string,
): Demand {
  const { types, hasHourCache } = survey(outline, { types: new Set(), hasHourCache: false });
  return {
    capFields,
    capField,
    outputs: Math.min(MAX_OUTPUTS, Math.ceil(Math.max(1, countOf(body.n), countOf(body.best_of)))),
    refersOutside:
      STORED_STATE.some((name) => body[name]) || [...types].some((type) => OUTSIDE_PART.test(type)),
    ownFee: ownFee(body, extras, types),
    cachesForAnHour: hasHourCache,
  };
}
