import type { IncomingHttpHeaders } from "node:http";
import { Problem } from "@/common/errors";
import { parseLane } from "@/common/lanes";
import type { Caller } from "@/server/access/caller";
import { type Ceiling, ceilingsOf } from "@/server/routing/ceiling";
import { readJsonBody } from "./json-body";
import { MAX_MODEL_NAME_LENGTH } from "./limits";
import type { ClientRequest, Wire } from "./wires/wire";

const CEILING_HEADER = "x-lanekeeper-max-cost-lane";
const ONE_LINE = /^[^\p{Cc}\p{Cs}]+$/u;

/** Throws for a request that is not worth a row in the ledger. */
export function readRequest(
  wire: Wire,
  { headers, url }: Pick<ClientRequest, "headers" | "url">,
  raw: Buffer | undefined,
): ClientRequest {
  const encoding = headers["content-encoding"];
  if (encoding && encoding !== "identity")
    throw new Problem("invalid", "Send the request body without content-encoding.", 415);
  const body = readJsonBody(raw);
  const { model, stream } = body.value;
  if (typeof model !== "string" || model.length > MAX_MODEL_NAME_LENGTH || !ONE_LINE.test(model))
    throw new Problem(
      "invalid",
      `The request needs \`model\`: the name of a chain or a model, of up to ${MAX_MODEL_NAME_LENGTH} characters.`,
    );
  if (stream != null && typeof stream !== "boolean")
    throw new Problem("invalid", "`stream` must be true or false.");
  const request = { body, headers, url, model, stream: stream === true, isBounded: false };
  wire.check(request);
  return request;
}

/** The ceilings that the caller brings. They can only lower the project's. */
export function ownCeilings({ grant }: Caller, headers: IncomingHttpHeaders): Ceiling[] {
  const ceilings = ceilingsOf(grant);
  const text = headers[CEILING_HEADER];
  if (text === undefined) return ceilings;
  const lane = parseLane(String(text));
  if (!lane)
    throw new Problem(
      "invalid_ceiling",
      `${CEILING_HEADER} is "${String(text).slice(0, 40)}", which is not a lane. Use local, free or paid.`,
    );
  return [...ceilings, { lane, setBy: `the ${CEILING_HEADER} header` }];
}
