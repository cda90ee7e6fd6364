import { parseAsNumberLiteral, parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import { SPEND_GROUPS, SPEND_RANGES, type SpendGroup } from "@/common/spend";
import type { Outputs } from "@/server/api/trpc/router";

export type Report = Outputs["spend"]["report"];
export type Group = Report["groups"][number];

const PARSERS = {
  days: parseAsNumberLiteral(SPEND_RANGES).withDefault(30),
  by: parseAsStringLiteral(SPEND_GROUPS).withDefault("project"),
  project: parseAsString,
};

/** The page's choices, from the query string, as the server takes them. */
export function useSpendView() {
  const [{ project, ...view }, setView] = useQueryStates(PARSERS);
  return [{ ...view, project: project || undefined }, setView] as const;
}

export function groupLabel({ name, title }: Group, by: SpendGroup): string {
  return title ?? (name || `No ${by}`);
}
