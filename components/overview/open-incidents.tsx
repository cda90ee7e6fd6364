"use client";

import { useQuery } from "@tanstack/react-query";
import { useQueryState } from "nuqs";
import { IncidentTable } from "@/components/crossings/incident-table";
import { useTRPC } from "@/components/shell/trpc";
import { Section } from "@/components/ui/card";
import { plural } from "@/components/ui/format";
import { SeeAll } from "./lists";

const ROWS = 5;

/** Crossings that nobody has looked at yet, however old. */
export function OpenIncidents() {
  const { data } = useQuery(useTRPC().crossings.incidents.queryOptions({ state: "open", limit: ROWS }));
  const [openId] = useQueryState("incident");
  // Acknowledging the last one must not take its panel away.
  if (!data || (data.open === 0 && !openId)) return null;
  return (
    <Section
      title={plural(data.open, "open incident")}
      actions={<SeeAll href="/crossings">Review all</SeeAll>}
    >
      <IncidentTable rows={data.items} liveKey="open" />
    </Section>
  );
}
