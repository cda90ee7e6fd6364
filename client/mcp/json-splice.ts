import { findNodeAtLocation, type JSONPath, type Node, parseTree } from "jsonc-parser";

/** Additions to a JSON text that leave every byte of it as it was, so that no number passes through a float. */
export class JsonSplice {
  private readonly root?: Node;
  private readonly insertions: { offset: number; content: string }[] = [];

  constructor(private readonly text: string) {
    this.root = parseTree(text);
  }

  /** A value as it is written. */
  source(path: JSONPath): string | undefined {
    const node = this.find(path);
    return node && this.text.slice(node.offset, node.offset + node.length);
  }

  /** Adds the members that the object at `path` lacks, making the object if it is missing. */
  addMembers(path: JSONPath, members: Record<string, unknown>): void {
    const lacking = Object.entries(members).filter(([key]) => !this.find([...path, key]));
    const [node, name] = [this.find(path), path.at(-1)];
    if (lacking.length === 0) return;
    if (node?.type === "object") this.insert(node, Object.fromEntries(lacking));
    else if (!node && typeof name === "string") this.addMembers(path.slice(0, -1), { [name]: members });
  }

  /** Does nothing unless there is an array at `path`. */
  addItems(path: JSONPath, items: unknown[]): void {
    const node = this.find(path);
    if (node?.type === "array" && items.length > 0) this.insert(node, items);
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

  private find(path: JSONPath): Node | undefined {
    return this.root && findNodeAtLocation(this.root, path);
  }

  private insert({ offset, length, children = [] }: Node, contents: object): void {
    const comma = children.length > 0 ? "," : "";
    this.insertions.push({
      offset: offset + length - 1,
      content: comma + JSON.stringify(contents).slice(1, -1),
    });
  }
}
