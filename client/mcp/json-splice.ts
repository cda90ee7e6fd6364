import { readSpans, type Span } from "./json-spans";

type Path = (string | number)[];

/** Additions to a JSON text that leave every byte of it as it was, so that no number passes through a float. */
export class JsonSplice {
  private readonly root?: Span;
  private readonly insertions: { offset: number; content: string }[] = [];

  constructor(private readonly text: string) {
    this.root = readSpans(text);
  }

  /** A value as it is written. */
  source(path: Path): string | undefined {
    const span = this.find(path);
    return span && this.text.slice(span.start, span.end);
  }

  /** Adds the members that the object at `path` lacks, making the object if it is missing. */
  addMembers(path: Path, members: Record<string, unknown>): void {
    const lacking = Object.entries(members).filter(([key]) => !this.find([...path, key]));
    const [span, name] = [this.find(path), path.at(-1)];
    if (lacking.length === 0) return;
    if (span && this.text[span.start] === "{") this.insert(span, Object.fromEntries(lacking));
    else if (!span && typeof name === "string") this.addMembers(path.slice(0, -1), { [name]: members });
  }

  /** Does nothing unless there is an array at `path`. */
  addItems(path: Path, items: unknown[]): void {
    const span = this.find(path);
    if (span && this.text[span.start] === "[" && items.length > 0) this.insert(span, items);
  }

  toString(): string {
    let from = 0;
    const pieces = this.insertions
      .sort((a, b) => a.offset - b.offset)
      .map(({ offset, content }) => {
        const piece = this.text.slice(from, offset) + content;
        from = offset;
        return piece;
      });
    return pieces.join("") + this.text.slice(from);
  }

  private find(path: Path): Span | undefined {
    return path.reduce((span, step) => span?.children.get(step), this.root);
  }

  private insert({ end, children }: Span, contents: object): void {
    const comma = children.size > 0 ? "," : "";
    this.insertions.push({
      offset: end - 1,
      content: comma + JSON.stringify(contents).slice(1, -1),
    });
  }
}
