"use client";

import { useQuery } from "@tanstack/react-query";
import { useQueryState } from "nuqs";
import { IncidentTable } from "@/components/crossings/incident-table";
import { useTRPC } from "@/components/shell/trpc";
import { Section } from "@/components/ui/card";
import { plural } from "@/components/ui/format";
import { SeeAll } from "./lists";

const ROWS = 5;

function useOpen(outcome: "crossed" | "blocked") {
  return useQuery(useTRPC().crossings.incidents.queryOptions({ state: "open", outcome, limit: ROWS })).data;
}

/** Crossings that nobody has looked at yet, however old. Those that were blocked cost nothing, so they come last. */
export function OpenIncidents() {
  const [crossed, blocked] = [useOpen("crossed"), useOpen("blocked")];
  const [openId] = useQueryState("incident");
  if (!crossed || !blocked) return null;
  const open = crossed.open + blocked.open;
  // Acknowledging the last one must not take its panel away.
  if (open === 0 && !openId) return null;
  return (
    <Section title={plural(open, "open incident")} actions={<SeeAll href="/crossings">Review all</SeeAll>}>
      <IncidentTable rows={[...crossed.items, ...blocked.items].slice(0, ROWS)} liveKey="open" />
    </Section>
  );
}
