// Edits that leave every other byte of a JSON file alone. jsonc-parser's own `modify` lays out neighbouring lines anew.
import {
  createScanner,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
  stripComments,
} from "jsonc-parser";
import { Problem } from "@/common/errors";

/** Throws unless the text is JSON, in which comments and trailing commas are allowed. */
export function parse(text: string): Node {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true });
  const [first] = errors;
  if (!first) return root as Node;
  const line = text.slice(0, first.offset).split("\n").length;
  const cause = printParseErrorCode(first.error)
    .replace(/\B[A-Z]/g, " $&")
    .toLowerCase();
  throw new Problem("invalid", `It is not valid JSON: ${cause} on line ${line}.`);
}

/** A property's value. Of two with one name the last counts, as it does for a harness. */
export function valueAt(object: Node | undefined, name: string): Node | undefined {
  if (object?.type !== "object") return undefined;
  return object.children?.findLast(({ children }) => children?.[0]?.value === name)?.children?.[1];
}

const endOf = ({ offset, length }: Node) => offset + length;

function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

function endsInLineComment(text: string): boolean {
  return stripComments(`${text}!`).at(-1) !== "!";
}

function splice(text: string, start: number, end: number, content = ""): string {
  return text.slice(0, start) + content + text.slice(end);
}

export function replace(text: string, node: Node, value: unknown): string {
  return splice(text, node.offset, endOf(node), JSON.stringify(value));
}

/** Adds a last item to an array or, with a name, a last property to an object, in the file's own layout. */
export function append(text: string, parent: Node, value: unknown, name?: string): string {
  const last = parent.children?.at(-1);
  const eol = /\r\n|\r|\n/.exec(text)?.[0] ?? "\n";
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const indentAt = (offset: number) =>
    /^[ \t]*/.exec(text.slice(0, offset).split(eol).at(-1) ?? "")?.[0] ?? "";
  const label = name === undefined ? "" : `${JSON.stringify(name)}: `;
  const at = text.slice(0, endOf(parent) - 1).trimEnd().length;
  const isInline = !text.slice(parent.offset, endOf(parent)).includes(eol);
  const compact = label + JSON.stringify(value);
  if (last && isInline) return splice(text, endOf(last), endOf(last), `, ${compact}`);
  if (isInline && at > parent.offset + 1) return splice(text, at, at, ` ${compact}`);

  const lineStart = eol + (last ? indentAt(last.offset) : indentAt(parent.offset) + unit);
  const item = lineStart + label + JSON.stringify(value, null, unit).replaceAll("\n", lineStart);
  if (!last) return splice(text, at, at, isInline ? item + eol + indentAt(parent.offset) : item);
  if (commaAfter(text, last) !== undefined) return splice(text, at, at, `${item},`);
  return splice(splice(text, at, at, item), endOf(last), endOf(last), ",");
}

/** Takes out an array's item, or the property that has this value. It undoes `append`. */
export function remove(text: string, value: Node): string {
  const node = value.parent?.type === "property" ? value.parent : value;
  const siblings = node.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(node) - 1];
  const before = text.slice(0, node.offset).trimEnd();
  const next = commaAfter(text, node);
  let after = (next === undefined ? text : splice(text, next, next + 1)).slice(endOf(node));
  if (siblings.length === 1 && /[[{]$/.test(before)) after = after.trimStart();
  // The line break before the item may be what ends a comment, or what starts the line of the next item.
  const gap = text.slice(before.length, node.offset);
  const isGapNeeded = node !== siblings.at(-1) || endsInLineComment(before);
  if (isGapNeeded && !/^[ \t]*[\r\n]/.test(after)) after = gap + after.trimStart();
  const comma = previous && next === undefined ? commaAfter(text, previous) : undefined;
  return (comma === undefined ? before : splice(before, comma, comma + 1)) + after;
}
