import type { Value } from "@/common/registry/patch";
import { entriesOf } from "@/server/registry/diff";
import { providerOf, type Registry } from "@/server/registry/rows";
import { SPELLING } from "./spelling";

/** Written even when null: a reader should see that these are unknown. */
const ALWAYS_WRITTEN = ["base_url", "cost_lane"];

/** A price is a number wherever a number holds it exactly. */
function inFile(key: string, value: Value): Value {
  const isPrice = key.startsWith("price_") && typeof value === "string";
  return isPrice && value.length <= 16 ? Number(value) : value;
}

function writeSection(registry: Registry, section: keyof typeof SPELLING): [string, Record<string, Value>][] {
  return [...entriesOf(registry, section)].map(([id, entry]) => {
    const pairs = [...SPELLING[section]].flatMap(([key, { field }]) => {
      const value = entry[field] ?? null;
      return value !== null || ALWAYS_WRITTEN.includes(key) ? [[key, inFile(key, value)]] : [];
    });
    return [id, Object.fromEntries(pairs)];
  });
}

/** The registry as a file's content. A stored credential has no name in a file, so it cannot be written. */
export function writeRegistryFile(registry: Registry) {
  return {
    version: 1,
    providers: Object.fromEntries(writeSection(registry, "providers")),
    models: writeSection(registry, "models").map(([id, fields]) => ({
      id,
      provider: providerOf(id),
      ...fields,
    })),
    chains: Object.fromEntries(writeSection(registry, "chains")),
    backup_chain: registry.fleet.get("fleet")?.backupChain ?? null,
    executors: Object.fromEntries(writeSection(registry, "executors")),
    tools: Object.fromEntries(writeSection(registry, "tools")),
  };
}
