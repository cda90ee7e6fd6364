"use client";

import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { CheckCheck } from "lucide-react";
import { useState } from "react";
import { useTRPC } from "@/components/shell/trpc";
import { EmptyState } from "@/components/ui/empty-state";
import { QueryState } from "@/components/ui/query-state";
import { rangeWords } from "@/components/ui/range";
import { AcknowledgeForm } from "./acknowledge-form";
import type { CrossingFilter } from "./crossing-filters";
import { IncidentTable } from "./incident-table";

export function IncidentList({ filter, state }: { filter: CrossingFilter; state: "open" | "acknowledged" }) {
  const input = { ...filter, state };
  const list = useInfiniteQuery(
    useTRPC().crossings.incidents.infiniteQueryOptions(input, {
      getNextPageParam: (page) => page.nextCursor,
      placeholderData: keepPreviousData,
    }),
  );
  const [selected, setSelected] = useState(new Set<string>());
  const rows = list.data?.pages.flatMap((page) => page.items) ?? [];
  const chosen = rows.filter(({ id }) => selected.has(id)).map(({ id }) => id);
  const empty = (
    <EmptyState
      icon={CheckCheck}
      title={
        state === "open"
          ? "No open incidents"
          : `No acknowledged incident was seen ${rangeWords(filter.range)}`
      }
    >
      Crossings with the same project, models, cause and outcome are one incident. It stays open until someone
      acknowledges it, and reopens if it happens again.
    </EmptyState>
  );
  return (
    <QueryState query={list}>
      {() => (
        <>
          <IncidentTable
            rows={rows}
            liveKey={list.isPlaceholderData ? undefined : JSON.stringify(input)}
            more={list}
            empty={empty}
            {...(state === "open" && { selected, onSelectedChange: setSelected })}
          />
          {chosen.length > 0 && (
            <div className="floating sticky bottom-4 z-30 mx-auto w-full max-w-lg p-2">
              <AcknowledgeForm ids={chosen} onDone={() => setSelected(new Set())} />
            </div>
          )}
        </>
      )}
    </QueryState>
  );
}
