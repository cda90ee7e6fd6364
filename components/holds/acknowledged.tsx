"use client";

import { useQuery } from "@tanstack/react-query";
import { Check, Hourglass } from "lucide-react";
import { useTRPC } from "@/components/shell/trpc";
import { Badge } from "@/components/ui/badge";
import { formatCount } from "@/components/ui/format";

/** A hold binds once it is placed. This says whether the agents that it covers have also heard of it. */
export function Acknowledged({ holdId }: { holdId: string }) {
  const { data } = useQuery(
    useTRPC().holds.acknowledgements.queryOptions(undefined, { refetchInterval: 10_000 }),
  );
  const { told = 0, untold = 0 } = data?.[holdId] ?? {};
  const all = told + untold;
  if (all === 0) return null;
  if (untold === 0)
    return (
      <Badge tone="ok" icon={Check}>
        {all === 1 ? "Acknowledged" : `Acknowledged by ${formatCount(all)}`}
      </Badge>
    );
  return (
    <Badge icon={Hourglass}>
      {told === 0 ? "Not yet acknowledged" : `Acknowledged by ${formatCount(told)} of ${formatCount(all)}`}
    </Badge>
  );
}
