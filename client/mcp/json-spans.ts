/** Where a value stands in a JSON text, and each value inside it, by key or index. */
export interface Span {
  start: number;
  end: number;
  children: Map<string | number, Span>;
}

const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|[[\]{}]|[^\s"[\]{},:]+/g;

/** Only for valid JSON. It steps over a string in one match, where a parser that gives positions would decode it. */
export function readSpans(text: string): Span | undefined {
  const tokens = text.matchAll(TOKEN);
  const next = () => tokens.next().value;

  function read({ 0: token, index: start }: RegExpExecArray): Span {
    const span: Span = { start, end: start + token.length, children: new Map() };
    if (token !== "{" && token !== "[") return span;
    for (let first = next(); first; first = next()) {
      if (first[0] === "}" || first[0] === "]") return { ...span, end: first.index + 1 };
      const [key, value] = token === "{" ? [JSON.parse(first[0]), next()] : [span.children.size, first];
      if (value) span.children.set(key, read(value));
    }
    return span;
  }

  const first = next();
  return first && read(first);
}
