import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from "yaml";
import type { z } from "zod";
import { Problem } from "@/common/errors";
import { MAX_FILE_BYTES } from "@/common/registry/patch";

const MAX_LISTED_FAULTS = 100;

export type Path = readonly PropertyKey[];

/** A YAML or JSON file being read, and everything found wrong with it so far. */
export class Source {
  readonly data: unknown;
  private readonly faults: { line: number; message: string }[] = [];
  private readonly lines = new LineCounter();
  private readonly root: unknown;

  constructor(text: string) {
    if (Buffer.byteLength(text) > MAX_FILE_BYTES)
      throw new Problem("too_large", `A registry file can be at most ${MAX_FILE_BYTES / 2 ** 20} MB.`);
    const document = parseDocument(text, { lineCounter: this.lines, merge: true, prettyErrors: false });
    for (const { pos, message } of document.errors)
      this.faults.push({ line: this.lines.linePos(pos[0]).line, message: `${message}.` });
    if (this.faults.length > 0) throw new Problem("invalid", this.refusal());
    this.root = document.contents;
    this.data = document.toJS();
  }

  lineOf(path: Path): number {
    let [node, offset] = [this.root, 0];
    for (const step of path) {
      const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && `${key}` === step) : undefined;
      node = isSeq(node) ? node.items[Number(step)] : pair?.value;
      const start = pair?.key ?? node;
      if (isNode(start)) offset = start.range?.[0] ?? offset;
    }
    return this.lines.linePos(offset).line;
  }

  fault(path: Path, message: string): void {
    this.faults.push({ line: this.lineOf(path), message });
  }

  /** The value as its schema reads it, or `undefined` once its faults are noted. */
  read<T>(path: Path, schema: z.ZodType<T>, value: unknown): T | undefined {
    const { data, error } = schema.safeParse(value);
    const name = String(path.findLast((step) => typeof step === "string"));
    for (const issue of error?.issues ?? [])
      this.fault([...path, ...issue.path], `${name}: ${issue.message}`);
    return data;
  }

  /** Empty when nothing is wrong. */
  refusal(): string {
    const { length } = this.faults;
    if (length === 0) return "";
    const listed = this.faults.toSorted((a, b) => a.line - b.line).slice(0, MAX_LISTED_FAULTS);
    return [
      `The file has ${length === 1 ? "a problem" : `${length} problems`}, so nothing was imported.`,
      ...listed.map(({ line, message }) => `line ${line}: ${message}`),
      ...(length > listed.length ? [`…and ${length - listed.length} more.`] : []),
    ].join("\n");
  }
}
