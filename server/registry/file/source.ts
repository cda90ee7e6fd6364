import {
  constructFromEvents,
  FAILSAFE_SCHEMA,
  mergeTag,
  nullCoreTag,
  parseEvents,
  YAMLException,
} from "js-yaml";
import type { z } from "zod";
import { Problem } from "@/common/errors";
import { MAX_FILE_BYTES } from "@/common/registry/patch";
import { quote } from "@/common/registry/values";
import { type Outline, outline } from "./outline";

const MAX_DEPTH = 20;
const MAX_VALUES = 1_000_000;
/** Each value but the first follows one of these. Counting them costs no memory, where parsing costs much. */
const VALUE_MARK = /[,[{]|[-?:]\s/g;
const MAX_FAULTS = 100;
const TOO_LARGE = `A registry file can be at most ${MAX_FILE_BYTES / 2 ** 20} MB`;

/** Values stay text until their field reads them, so no price passes through a float. */
const SCHEMA = FAILSAFE_SCHEMA.withTags(nullCoreTag, mergeTag);

function hasTooManyValues(text: string): boolean {
  const marks = new RegExp(VALUE_MARK);
  for (let count = 0; marks.test(text); ) if (++count > MAX_VALUES) return true;
  return false;
}

export type Path = readonly PropertyKey[];

/** A YAML or JSON file being read, and everything found wrong with it so far. */
export class Source {
  readonly data: unknown;
  private readonly root: Outline;
  private readonly faults: { offset: number; message: string }[] = [];

  constructor(private readonly text: string) {
    if (Buffer.byteLength(text) > MAX_FILE_BYTES) throw new Problem("too_large", `${TOO_LARGE}.`);
    if (hasTooManyValues(text))
      throw new Problem("too_large", `A registry file can hold at most ${MAX_VALUES} values.`);
    const events = this.parsing(() => parseEvents(text, { maxDepth: MAX_DEPTH }));
    const { documents, duplicates, expandedLength } = outline(text, events);
    if (expandedLength > MAX_FILE_BYTES)
      throw new Problem("too_large", `${TOO_LARGE}, counting each alias as the text that it stands for.`);
    // `json` lets a key come twice, so that it is reported with everything else.
    const options = { source: text, schema: SCHEMA, json: true, maxTotalMergeKeys: MAX_FILE_BYTES };
    const [first, second] = this.parsing(() => constructFromEvents(events, options))
      .map((data, index) => ({ data, root: documents[index] ?? { offset: 0 } }))
      .filter(({ data }) => data !== null);
    this.data = first?.data;
    this.root = first?.root ?? { offset: 0 };
    if (second) this.faultAt(second.root.offset, "A second YAML document starts here. Import one at a time.");
    for (const { key, offset, firstOffset } of duplicates)
      this.faultAt(
        offset,
        `The key ${quote(key)} is a duplicate: line ${this.lineAt(firstOffset)} has it too.`,
      );
  }

  private parsing<T>(step: () => T): T {
    try {
      return step();
    } catch (error) {
      if (!(error instanceof YAMLException)) throw error;
      // Its full message quotes the lines around the fault, which may hold a credential.
      this.faultAt(error.mark?.position ?? 0, `This cannot be read as YAML or JSON: ${error.reason}.`);
      throw new Problem("invalid", this.refusal());
    }
  }

  private lineAt(offset: number): number {
    const breaks = /\r\n?|\n/g;
    let line = 1;
    while (breaks.test(this.text) && breaks.lastIndex <= offset) line++;
    return line;
  }

  private offsetOf(path: Path): number {
    let node = this.root;
    for (const step of path) node = node.children?.get(String(step)) ?? node;
    return node.offset;
  }

  private faultAt(offset: number, message: string): void {
    if (this.faults.length === MAX_FAULTS) throw new Problem("invalid", `${this.refusal()}\n…and more.`);
    this.faults.push({ offset, message });
  }

  lineOf(path: Path): number {
    return this.lineAt(this.offsetOf(path));
  }

  fault(path: Path, message: string): void {
    this.faultAt(this.offsetOf(path), message);
  }

  /** The value as its schema reads it, or `undefined` once its faults are noted. */
  read<T>(path: Path, schema: z.ZodType<T>, value: unknown): T | undefined {
    const { data, error } = schema.safeParse(value);
    for (const issue of error?.issues ?? []) {
      const key = path.findLast((step) => typeof step === "string");
      this.fault([...path, ...issue.path], `${key?.slice(0, 80)}: ${issue.message}`);
    }
    return data;
  }

  /** Empty when nothing is wrong. */
  refusal(): string {
    const { length } = this.faults;
    if (length === 0) return "";
    return [
      `The file has ${length === 1 ? "a problem" : `${length} problems`}, so nothing was imported.`,
      ...this.faults
        .toSorted((a, b) => a.offset - b.offset)
        .map(({ offset, message }) => `line ${this.lineAt(offset)}: ${message}`),
    ].join("\n");
  }
}
