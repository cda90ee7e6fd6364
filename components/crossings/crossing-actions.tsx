import { CallerActions } from "@/components/calls/caller-actions";
import type { Crossing } from "./crossing-parts";
import { OpenChain } from "./open-chain";

/** The ways to keep a crossing from happening again. */
export function CrossingActions({
  crossing: { id, project, agent, toLane, outcome },
}: {
  crossing: Crossing;
}) {
  return (
    <CallerActions project={project} agent={agent} reached={outcome === "crossed" ? toLane : undefined}>
      <OpenChain crossingId={id} />
    </CallerActions>
  );
}
