import { readRequest } from "@/server/gateway/read-request";
import { WIRES } from "@/server/gateway/wires/all";

export const wireNamed = (name) => WIRES.find((wire) => wire.name === name);

export const requestOf = (wire, body) =>
  readRequest(wire, { headers: {}, url: wire.route }, Buffer.from(JSON.stringify(body)));

/** As much of a routed model as a wire looks at. */
export function modelOn(wireName, lane = "paid") {
  const provider = { row: { id: "p" }, wires: [wireName], credential: {} };
  return { id: "p:m", name: "m", lane, row: { maxOutputTokens: 50, contextWindow: 1000 }, provider };
}
