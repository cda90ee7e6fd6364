import { distance } from "fastest-levenshtein";

const MAX_COMPARED_LENGTH = 200;

/** ` Did you mean a or b?` for an error about a name that is not known, or nothing when none is near. */
export function didYouMean(name: string, known: Iterable<string>): string {
  const wanted = name.slice(0, MAX_COMPARED_LENGTH).toLowerCase();
  const farthest = Math.max(2, wanted.length / 3);
  const near = [...known]
    .map((other) => {
      const lower = other.toLowerCase();
      return { other, away: wanted.length > 2 && lower.includes(wanted) ? 1 : distance(wanted, lower) };
    })
    .filter(({ away }) => away <= farthest)
    .sort((a, b) => a.away - b.away)
    .slice(0, 3);
  return near.length > 0 ? ` Did you mean ${near.map(({ other }) => other).join(" or ")}?` : "";
}
