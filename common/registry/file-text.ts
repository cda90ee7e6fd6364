import { Problem } from "@/common/errors";

/** As a stream, since a file past the limit is cut off, perhaps in the middle of a character. */
export function readFileText(bytes: ArrayBuffer | Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes, { stream: true });
  } catch {
    throw new Problem("invalid", "The file is not UTF-8 text. Save it as UTF-8, and try again.");
  }
}
