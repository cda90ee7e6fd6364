import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import type { z } from "zod";
import { Problem } from "@/common/errors";
import { describeSize } from "@/common/sizes";
import { type Head, headSchema, type Mark, markSchema } from "./format";

const CHUNK_BYTES = 256 * 1024;
/** Far past the largest row that the server stores. */
const MAX_LINE_LENGTH = 64 * 2 ** 20;

export interface Rows {
  table: string;
  columns: string[];
  /** A JSON array of rows, each an array in the order of `columns`. */
  json: string;
}

const refusal = (file: string, why: string) => new Problem("invalid", `${file} ${why}. Nothing was written.`);
const foreign = (file: string) => refusal(file, "is not a Lanekeeper backup");
const damaged = (file: string) => refusal(file, "is cut short or damaged");

/** Node's `readline` would also split at U+2028, which JSON leaves as it is. */
async function* readLines(file: string): AsyncGenerator<string[]> {
  const text = pipeline(createReadStream(file), createGunzip({ chunkSize: CHUNK_BYTES }), () => {});
  let rest = "";
  try {
    for await (const chunk of text.setEncoding("utf8") as AsyncIterable<string>) {
      const lines = chunk.split("\n");
      lines[0] = rest + lines[0];
      if (lines[0].length > MAX_LINE_LENGTH)
        throw refusal(file, `has a row past the limit of ${describeSize(MAX_LINE_LENGTH)}`);
      rest = lines.pop() ?? "";
      yield lines;
    }
  } catch (error) {
    if (error instanceof Problem) throw error;
    const { code, message } = error as NodeJS.ErrnoException;
    if (message === "incorrect header check") throw foreign(file);
    throw code?.startsWith("Z_") ? damaged(file) : refusal(file, `cannot be read (${message})`);
  }
}

function parseLine<Value>(schema: z.ZodType<Value>, line: string): Value | undefined {
  try {
    return schema.parse(JSON.parse(line));
  } catch {
    return undefined;
  }
}

/** Hands over the rows a few at a time. It rejects unless the file is a whole backup, which only its end shows. */
export async function readBackup(file: string, take: (rows: Rows) => unknown) {
  let head: Head | undefined;
  let mark: Mark | undefined;
  let rows = 0;
  const waiting: string[] = [];

  async function flush(): Promise<void> {
    if (waiting.length === 0) return;
    if (!mark || !("table" in mark)) throw damaged(file);
    rows += waiting.length;
    await take({ ...mark, json: `[${waiting.splice(0).join()}]` });
  }

  for await (const lines of readLines(file)) {
    for (const line of lines) {
      if (!head) {
        head = parseLine(headSchema, line);
        if (!head) throw foreign(file);
      } else if (line.startsWith("[")) waiting.push(line);
      else {
        await flush();
        mark = parseLine(markSchema, line);
        if (!mark) throw damaged(file);
      }
    }
    await flush();
  }
  if (!head) throw foreign(file);
  if (!mark || !("endAfterRows" in mark) || mark.endAfterRows !== rows) throw damaged(file);
  return { ...head, rows };
}
