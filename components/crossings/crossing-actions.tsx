"use client";

import { useQuery } from "@tanstack/react-query";
import { ArrowDownToLine, CirclePause } from "lucide-react";
import { useState } from "react";
import { isDearer } from "@/common/lanes";
import { PlaceHoldDialog } from "@/components/holds/place-hold-dialog";
import { CeilingDialog } from "@/components/projects/ceiling-dialog";
import { useTRPC } from "@/components/shell/trpc";
import { Button, ButtonLink } from "@/components/ui/button";
import type { Crossing } from "./crossing-parts";
import { OpenChain } from "./open-chain";

/** The ways to keep a crossing from happening again. */
export function CrossingActions({
  crossing: { id, project, agent, toLane, outcome },
}: {
  crossing: Crossing;
}) {
  const [dialog, setDialog] = useState<"ceiling" | "hold">();
  const { data } = useQuery(useTRPC().projects.list.queryOptions());
  const ceiling = data?.projects.find(({ name }) => name === project)?.ceiling;
  const close = () => setDialog(undefined);
  return (
    <>
      <div className="flex max-sm:w-full sm:mr-auto -ml-3">
        <ButtonLink variant="ghost" href={`/projects?${new URLSearchParams({ project })}`}>
          Open project
        </ButtonLink>
        <OpenChain crossingId={id} />
      </div>
      <Button icon={CirclePause} needs="holds:manage" onClick={() => setDialog("hold")}>
        {agent ? "Hold agent" : "Hold project"}
      </Button>
      {outcome === "crossed" && ceiling && !isDearer(toLane, ceiling) && (
        <Button
          variant="primary"
          icon={ArrowDownToLine}
          needs="ceilings:tighten"
          onClick={() => setDialog("ceiling")}
        >
          Lower ceiling
        </Button>
      )}
      {dialog === "hold" && (
        <PlaceHoldDialog
          target={agent ? { scope: "agent", project, agent } : { scope: "project", project }}
          onClose={close}
        />
      )}
      {dialog === "ceiling" && ceiling && (
        <CeilingDialog
          project={project}
          current={ceiling}
          proposed={toLane === "paid" ? "free" : "local"}
          onClose={close}
        />
      )}
    </>
  );
}
