import { EVENT_ID, type Event, getScalarValue } from "js-yaml";

/** Where a value starts in the text, and where each value inside it does, by key or index. */
export interface Outline {
  offset: number;
  children?: Map<string, Outline>;
}

/** What the parsed data no longer tells: positions, keys given twice, and how much the aliases stand for. */
export function outline(text: string, events: Event[]) {
  const duplicates: { key: string; offset: number; firstOffset: number }[] = [];
  const anchorLengths = new Map<string, number>();
  let expandedLength = 0;
  let next = 0;

  function readChildren(isMapping: boolean): Map<string, Outline> {
    const children = new Map<string, Outline>();
    for (let event = events[next]; event && event.type !== EVENT_ID.POP; event = events[next]) {
      const first = readNode();
      const key =
        isMapping && event.type === EVENT_ID.SCALAR ? getScalarValue(text, event) : `${children.size}`;
      const earlier = children.get(key);
      if (earlier) duplicates.push({ key, offset: first.offset, firstOffset: earlier.offset });
      children.set(key, isMapping ? { ...readNode(), offset: first.offset } : first);
    }
    next++;
    return children;
  }

  function readNode(): Outline {
    const event = events[next++];
    if (!event || event.type === EVENT_ID.POP) return { offset: 0 };
    if (event.type === EVENT_ID.DOCUMENT) return readChildren(false).get("0") ?? { offset: 0 };
    const anchor = text.slice(event.anchorStart, event.anchorEnd);
    if (event.type === EVENT_ID.ALIAS) {
      expandedLength += anchorLengths.get(anchor) ?? 0;
      return { offset: event.anchorStart };
    }
    const lengthBefore = expandedLength++;
    if (event.type === EVENT_ID.SCALAR) expandedLength += event.valueEnd - event.valueStart;
    const node =
      event.type === EVENT_ID.SCALAR
        ? { offset: event.valueStart }
        : { offset: event.start, children: readChildren(event.type === EVENT_ID.MAPPING) };
    if (anchor) anchorLengths.set(anchor, expandedLength - lengthBefore);
    return node;
  }

  const documents: Outline[] = [];
  while (next < events.length) documents.push(readNode());
  return { documents, duplicates, expandedLength };
}
