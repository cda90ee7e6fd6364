import { dearestCost } from "@/server/ledger/cost";
import type { RoutedModel } from "@/server/routing/policy";
import { withNumber } from "./json-body";
import type { ClientRequest, Wire } from "./wires/wire";

/** No token is shorter than a byte. This covers what a provider adds, such as its template and tool preamble. */
const ADDED_INPUT_TOKENS = 2000;

export interface WorstCase {
  nanos: bigint;
  /** The client's request, with the output cap that the bound relies on. */
  request: ClientRequest;
}

/** Why a request's cost on a model has no bound, with the fix. It completes a sentence that starts with the model's id. */
export type Unbounded = string;

export const NO_PRICE: Unbounded = "has no price: enter its input and output prices in the registry";

/** The most that one attempt can cost. */
export function worstCase(wire: Wire, request: ClientRequest, model: RoutedModel): WorstCase | Unbounded {
  const {
    capFields,
    capField,
    outputs,
    inputs = 1,
    refersOutside,
    ownFee,
    cachesForAnHour = false,
  } = wire.demand(request, model);
  const { contextWindow, maxOutputTokens } = model.row;
  if (ownFee) return `would be sent ${ownFee}, which has a fee of its own: leave it out of the request`;
  if (Number.isNaN(outputs))
    return "would be sent an `n` or a `best_of` that is not a number: send it without quotes";
  if (refersOutside && contextWindow === null)
    return "has no context window on record, which a request with images, files or stored state needs: enter it in the registry";
  const inputTokens = Math.min(
    refersOutside ? Infinity : request.body.bytes + ADDED_INPUT_TOKENS,
    (contextWindow ?? Infinity) * inputs,
  );

  // To some servers -1 or 0 means no cap at all.
  const caps = capFields.map((name) => request.body.value[name]).filter((cap) => cap != null);
  const isCapped =
    capFields.length === 0 ||
    (caps.length > 0 && caps.every((cap) => Number.isSafeInteger(cap) && Number(cap) > 0));
  const cap = Math.min(isCapped ? Math.max(0, ...caps.map(Number)) : Infinity, maxOutputTokens ?? Infinity);
  if (cap === Infinity)
    return `has no output limit on record: enter max_output_tokens in the registry, or send ${capField}`;

  const nanos = dearestCost(model.row, BigInt(inputTokens), BigInt(cap) * BigInt(outputs), cachesForAnHour);
  if (nanos === null) return NO_PRICE;
  const body = isCapped ? request.body : withNumber(request.body, capFields, capField, cap);
  const { headers, url, stream } = request;
  return { nanos, request: { body, headers, url, model: request.model, stream, isBounded: true } };
}
