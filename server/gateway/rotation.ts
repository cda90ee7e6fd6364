interface Sharers {
  key: string;
  agent: string;
}

function first<Item>(items: Iterable<Item> | undefined): Item | undefined {
  const [item] = items ?? [];
  return item;
}

function moveToBack<Value>(map: Map<string, Value>, name: string): void {
  const value = map.get(name);
  if (map.delete(name) && value) map.set(name, value);
}

/** A line in which keys take turns, and within each key its agents. One agent's items keep their order. */
export class Rotation<Item extends Sharers> {
  private readonly keys = new Map<string, Map<string, Set<Item>>>();

  get head(): Item | undefined {
    return first(first(first(this.keys.values())?.values()));
  }

  add(item: Item): void {
    const agents = this.keys.get(item.key) ?? new Map<string, Set<Item>>();
    this.keys.set(item.key, agents.set(item.agent, (agents.get(item.agent) ?? new Set<Item>()).add(item)));
  }

  countOf({ key, agent }: Sharers): number {
    return this.keys.get(key)?.get(agent)?.size ?? 0;
  }

  remove(item: Item): void {
    const agents = this.keys.get(item.key);
    const items = agents?.get(item.agent);
    items?.delete(item);
    if (items?.size === 0) agents?.delete(item.agent);
    if (agents?.size === 0) this.keys.delete(item.key);
  }

  /** Removes an item whose turn has come. Its agent and its key go to the back. */
  serve(item: Item): void {
    this.remove(item);
    const agents = this.keys.get(item.key);
    if (agents) moveToBack(agents, item.agent);
    moveToBack(this.keys, item.key);
  }
}
