import { createReadStream } from "node:fs";
import { text } from "node:stream/consumers";
import { MAX_FILE_BYTES } from "@/common/registry/patch";

/** One byte past the limit is enough for the server to refuse a file. */
export function readRegistryText(file: string): Promise<string> {
  return text(createReadStream(file, { end: MAX_FILE_BYTES }));
}
