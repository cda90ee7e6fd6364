import type { z } from "zod";
import { pairsAt } from "@/server/registry/file/read-entries";
import type { Path, Source } from "@/server/registry/file/source";
import { placeholderIn, variableIn } from "./placeholders";

/** Anything else might be a credential that a missing space has joined to its key. */
const SETTING_NAME = /^[a-z][a-z\d_]{0,60}$/i;

/** A LiteLLM file being read, and what the review will say of it. */
export class Reading {
  readonly notes = new Set<string>();
  readonly placeholders = new Set<string>();
  readonly mappings: Settings[] = [];

  constructor(readonly source: Source) {}

  /** By section, the settings that nothing asked for. Their values are never repeated. */
  unread(): string[] {
    const bySection = new Map<string, Set<string>>();
    for (const { label, unread } of this.mappings)
      for (const key of unread)
        bySection.set(
          label,
          (bySection.get(label) ?? new Set()).add(SETTING_NAME.test(key) ? key : "another"),
        );
    return [...bySection].map(([label, keys]) => `From ${label}: ${[...keys].join(", ")}.`);
  }
}

/** One mapping of the file, which remembers the keys that were never read. */
export class Settings {
  readonly unread: Set<string>;
  private readonly values: Map<string, unknown>;

  constructor(
    readonly reading: Reading,
    readonly path: Path,
    value: unknown,
    readonly label: string,
  ) {
    this.values = new Map(pairsAt(reading.source, path, value, label));
    this.unread = new Set(this.values.keys());
    reading.mappings.push(this);
    for (const given of this.values.values()) {
      const name = placeholderIn(given);
      if (name) reading.placeholders.add(name);
    }
  }

  raw(key: string): unknown {
    this.unread.delete(key);
    const value = this.values.get(key);
    return value === "" || value === null ? undefined : value;
  }

  /** A value that a variable stands for is unknown here, and is reported as left behind. */
  read<T>(key: string, schema: z.ZodType<T>): T | undefined {
    if (variableIn(this.values.get(key)) !== undefined) return undefined;
    const value = this.raw(key);
    return value === undefined ? undefined : this.reading.source.read([...this.path, key], schema, value);
  }

  within(key: string): Settings {
    return new Settings(this.reading, [...this.path, key], this.raw(key), key);
  }

  /** The mappings in a list. */
  each(key: string): Settings[] {
    const [list, path] = [this.raw(key) ?? [], [...this.path, key]];
    if (Array.isArray(list))
      return list.flatMap((entry, index) =>
        entry === null ? [] : new Settings(this.reading, [...path, index], entry, key),
      );
    this.fault(key, `${key} must be a list.`);
    return [];
  }

  fault(key: string, message: string): void {
    this.reading.source.fault([...this.path, key], message);
  }
}
