import { Ban, CirclePause } from "lucide-react";
import type { ReactNode } from "react";
import { CANDIDATE_SOURCES } from "@/common/candidate-sources";
import { describeTarget } from "@/common/holds";
import { Callout } from "@/components/ui/callout";
import { Card } from "@/components/ui/card";
import { LaneBadge } from "@/components/ui/lane";
import { Truncate, UserText } from "@/components/ui/text";
import type { Outputs } from "@/server/api/trpc/router";

type Route = Outputs["routing"]["explain"];

function Candidate({
  mark,
  candidate,
  why,
}: {
  mark: ReactNode;
  candidate: Route["kept"][number];
  why?: string;
}) {
  const { model, lane, source } = candidate;
  return (
    <li className="flex gap-2.5 border-t px-4 py-2">
      <span className="grid h-5 w-4 shrink-0 place-items-center text-muted text-xs tabular-nums">{mark}</span>
      <div className="min-w-0 flex-1">
        <Truncate mono className={why && "text-muted line-through"}>
          {model}
        </Truncate>
        <p className="wrap-anywhere text-muted text-xs">
          {source !== "chain" && source !== "request" && `From ${CANDIDATE_SOURCES[source]}. `}
          {why}
        </p>
      </div>
      <LaneBadge lane={lane} />
    </li>
  );
}

export function RouteView({ route: { ceiling, setBy, kept, dropped, holds } }: { route: Route }) {
  return (
    <>
      {holds.map((hold) => (
        <Callout key={hold.id} tone="warn" icon={CirclePause} title="A hold would refuse this call">
          <UserText>{hold.placedBy}</UserText> holds <UserText>{describeTarget(hold)}</UserText>:{" "}
          <UserText>{hold.reason}</UserText>
        </Callout>
      ))}
      {kept.length === 0 && <Callout tone="warn" title="No model is left, so this call would fail" />}
      <Card>
        <p className="bg-subtle px-4 py-2 text-muted">
          The ceiling is <LaneBadge lane={ceiling} />, set by <UserText>{setBy}</UserText>.
        </p>
        <ol aria-label="Tried, in order">
          {kept.map((candidate, index) => (
            <Candidate key={candidate.model} mark={index + 1} candidate={candidate} />
          ))}
        </ol>
        <ul aria-label="Dropped">
          {dropped.map((candidate) => (
            <Candidate
              key={candidate.model}
              mark={<Ban className="size-3.5" />}
              candidate={candidate}
              why={candidate.why}
            />
          ))}
        </ul>
      </Card>
    </>
  );
}
