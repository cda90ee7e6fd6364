import { useQuery } from "@tanstack/react-query";
import { isOld } from "@/common/holds";
import { AGES } from "@/components/agents/list-filters";
import { useTRPC } from "@/components/shell/trpc";
import { plural } from "@/components/ui/format";
import { usePeriod } from "@/components/ui/range";
import { alertNeed, type Fleet, incidentNeed, modelNeeds } from "./money-needs";
import { fixAt, type Need, RANKS } from "./need";
import { oldHoldNeed, parkedNeed, stallNeed } from "./work-needs";

/** Of each kind, so that a flood of one hides no other. */
const FIRST_FEW = { limit: 3 };

/** The first few of a kind, and a row that leads to the rest. */
function withRest(needs: Need[], total: number, noun: string, href: string): Need[] {
  const shown = needs.slice(0, FIRST_FEW.limit);
  const last = shown.at(-1);
  if (!last || total <= shown.length) return shown;
  const title = plural(total - shown.length, `more ${noun}`);
  return [...shown, { id: href, rank: last.rank, icon: last.icon, title, ...fixAt(href, "Show all") }];
}

/** Everything that waits for a person, most urgent first. There is no `data` until every source has answered. */
export function useNeeds(fleet: Fleet | undefined, stalledAgents: number) {
  const trpc = useTRPC();
  const { range } = usePeriod();
  const incidents = useQuery(trpc.crossings.gravest.queryOptions(FIRST_FEW));
  const alerts = useQuery(trpc.alerts.list.queryOptions({ limit: 200 }));
  const stalled = useQuery(trpc.agents.list.queryOptions({ ...FIRST_FEW, state: "stalled" }, AGES));
  const parked = useQuery(trpc.tasks.list.queryOptions({ ...FIRST_FEW, state: "parked" }));
  const tasks = useQuery(trpc.tasks.throughput.queryOptions({ range: "1h" }));
  const holds = useQuery(trpc.holds.active.queryOptions(undefined, AGES));
  const queries = [incidents, alerts, stalled, parked, tasks, holds];
  const state = {
    error: queries.find(({ error }) => error)?.error ?? null,
    isFetching: queries.some(({ isFetching }) => isFetching),
    refetch: () => queries.map(({ refetch }) => refetch()),
  };
  if (!(fleet && incidents.data && alerts.data && stalled.data && parked.data && tasks.data && holds.data))
    return { ...state, data: undefined };

  const oldHolds = holds.data.filter((hold) => isOld(hold, Date.now()));
  const gravest = incidents.data.items.map((incident) => incidentNeed(incident, range));
  const needs = [
    ...withRest(gravest, incidents.data.open, "open incident", "/crossings"),
    ...alerts.data.items.map(alertNeed),
    ...withRest(stalled.data.items.map(stallNeed), stalledAgents, "stalled agent", "/agents?state=stalled"),
    ...withRest(
      parked.data.items.map(parkedNeed),
      tasks.data.open.parked ?? 0,
      "parked task",
      "/tasks?state=parked",
    ),
    ...withRest(oldHolds.map(oldHoldNeed), oldHolds.length, "old hold", "/holds"),
    ...modelNeeds(fleet, alerts.data.items),
  ];
  return { ...state, data: needs.sort((a, b) => RANKS.indexOf(a.rank) - RANKS.indexOf(b.rank)) };
}
