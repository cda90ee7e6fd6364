/** The request formats that a provider may speak. */
export const WIRE_NAMES = ["chat", "messages", "responses"] as const;
export type WireName = (typeof WIRE_NAMES)[number];
