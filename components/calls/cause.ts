import { CAUSES } from "@/common/causes";

const PHRASES: Record<string, string | undefined> = CAUSES;

/** "rate_limited" as "Rate limited". */
export function causeLabel(cause: string): string {
  return cause.charAt(0).toUpperCase() + cause.slice(1).replaceAll("_", " ");
}

/** Completes a sentence that starts with a model's id: "was rate limited (HTTP 429)". */
export function causePhrase({ cause, status }: { cause: string; status: number | null }): string {
  const phrase = PHRASES[cause] ?? `failed (${cause})`;
  return status === null || status === 200 ? phrase : `${phrase} (HTTP ${status})`;
}
