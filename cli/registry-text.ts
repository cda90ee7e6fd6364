import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { readFileText } from "@/common/registry/file-text";
import { MAX_FILE_BYTES } from "@/common/registry/patch";

/** One byte past the limit is enough for the server to refuse a file. */
export function readRegistryText(file: string): Promise<string> {
  return buffer(createReadStream(file, { end: MAX_FILE_BYTES })).then(readFileText);
}
