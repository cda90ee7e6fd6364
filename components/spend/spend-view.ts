import { createParser, parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import { MAX_SPEND_DAYS, SPEND_GROUPS, type SpendGroup } from "@/common/spend";
import type { Outputs } from "@/server/api/trpc/router";

export type Report = Outputs["spend"]["report"];
export type SpendView = ReturnType<typeof useSpendView>[0];
export type Group = Report["groups"][number];

const daysParser = createParser({
  parse: (text) => (/^[1-9]\d*$/.test(text) && Number(text) <= MAX_SPEND_DAYS ? Number(text) : null),
  serialize: String,
});
const dayParser = createParser({
  parse: (text) => (/^2\d{3}-/.test(text) && new Date(text).toJSON()?.slice(0, 10) === text ? text : null),
  serialize: String,
});

const PARSERS = {
  days: daysParser.withDefault(30),
  lastDay: dayParser,
  by: parseAsStringLiteral(SPEND_GROUPS).withDefault("project"),
  project: parseAsString,
};

/** The page's choices, from the query string, as the server takes them. */
export function useSpendView() {
  const [{ project, lastDay, ...view }, setView] = useQueryStates(PARSERS);
  return [{ ...view, project: project || undefined, lastDay: lastDay ?? undefined }, setView] as const;
}

export function groupLabel({ name, title }: Group, by: SpendGroup): string {
  return title ?? (name || `No ${by}`);
}
