import { typeName } from "@/server/gateway/wires/extras";

/** Thrown by a converter for a part of a request that Chat has no way to say. The message names the part. */
export class Untranslatable extends Error {
  constructor(kind: string, type?: unknown) {
    super(type === undefined ? kind : `${kind} ${typeName(type)}`);
  }
}
