export interface FieldChange {
  field: string;
  /** Undefined where that side has no value. */
  before?: string;
  after?: string;
}

function toText(value: unknown): string {
  if (Array.isArray(value)) return value.length > 0 ? value.map(toText).join("\n") : "none";
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** A list stays one value, since its order is what matters in a chain. */
function flatten(value: unknown, path: string[] = []): [string, string][] {
  if (value == null) return [];
  if (typeof value !== "object" || Array.isArray(value)) return [[path.join(".") || "value", toText(value)]];
  return Object.entries(value).flatMap(([key, inner]) => flatten(inner, [...path, key]));
}

export function compare(entry: { before?: unknown; after?: unknown }) {
  const [before, after] = [new Map(flatten(entry.before)), new Map(flatten(entry.after))];
  const fields: FieldChange[] = [...new Set([...before.keys(), ...after.keys()])].map((field) => ({
    field,
    before: before.get(field),
    after: after.get(field),
  }));
  return {
    changed: fields.filter((field) => field.before !== field.after),
    unchanged: fields.filter((field) => field.before === field.after),
  };
}

/** The left-to-right mark keeps two right-to-left values from swapping sides. */
const ARROW = "\u200E→";

/** For example "ceiling: free → paid". Ids tell a reader nothing, so they are left to the panel. */
export function summarize(changed: FieldChange[]): string {
  return changed
    .filter(({ field }) => field !== "id")
    .map(
      ({ field, before, after }) =>
        `${field}: ${before === undefined ? after : `${before} ${ARROW} ${after ?? "none"}`}`,
    )
    .join(" · ")
    .replaceAll("\n", ", ");
}
