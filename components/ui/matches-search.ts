/** Whether every word of `search` occurs somewhere in `texts`, in any letter case. */
export function matchesSearch(search: string, ...texts: (string | null | undefined)[]): boolean {
  const haystack = texts.join(" ").toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => haystack.includes(word));
}
