"use client";

import { useQuery } from "@tanstack/react-query";
import { FlaskConical } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { Banner } from "@/components/ui/callout";
import { QueryState } from "@/components/ui/query-state";
import { ViewerContext } from "@/components/ui/viewer";
import { useTRPC } from "./trpc";

function useSession() {
  return useQuery(useTRPC().session.current.queryOptions(undefined, { staleTime: 10_000 }));
}

/** Shows the dashboard to a signed-in person. Anyone else goes to `/login?next=…`. */
export function SessionGate({ children }: { children: ReactNode }) {
  const session = useSession();
  const viewer = session.data?.viewer;
  const signedOut = viewer === null && !session.isFetching;
  useEffect(() => {
    if (!signedOut) return;
    const next = location.pathname + location.search;
    // A full load leaves nothing that the last person saw in the tab's memory.
    location.replace(next === "/" ? "/login" : `/login?${new URLSearchParams({ next })}`);
  }, [signedOut]);

  if (viewer) return <ViewerContext value={viewer}>{children}</ViewerContext>;
  return (
    <main className="mx-auto max-w-lg px-4 pt-24">
      <QueryState query={session} skeleton={null}>
        {() => null}
      </QueryState>
    </main>
  );
}

export function DemoBanner() {
  if (!useSession().data?.demo) return null;
  return (
    <Banner tone="accent" icon={FlaskConical}>
      <span className="font-medium">Demo.</span> The agents, providers and dollars here are simulated, and
      nothing is kept when it stops.
    </Banner>
  );
}
