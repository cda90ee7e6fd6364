import { ArrowRight } from "lucide-react";
import { isDearer } from "@/common/lanes";
import { Callout } from "@/components/ui/callout";
import { Card } from "@/components/ui/card";
import { formatCount, plural } from "@/components/ui/format";
import { LaneBadge } from "@/components/ui/lane";
import { Truncate, UserText } from "@/components/ui/text";
import type { Outputs } from "@/server/api/trpc/router";

type Move = Outputs["routing"]["previewCeiling"][number];

const MAX_NAMED = 8;

function nameSome(names: string[]): string {
  const more = names.length - MAX_NAMED;
  return names.slice(0, MAX_NAMED).join(", ") + (more > 0 ? ` and ${formatCount(more)} more` : "");
}

function MoveCard({ move: { from, to, gained, lost, projects } }: { move: Move }) {
  const [verb, models] = isDearer(to, from) ? ["gain", gained] : ["lose", lost];
  return (
    <Card>
      <div className="flex items-start gap-1.5 bg-subtle px-3 py-2">
        <p className="mr-2 min-w-0 flex-1">
          <UserText className="font-medium">{nameSome(projects.map(({ name }) => name))}</UserText>{" "}
          {projects.length === 1 ? `${verb}s` : verb} {plural(models.length, "model")}
        </p>
        <LaneBadge lane={from} />
        <ArrowRight aria-label="to" className="mt-1 size-3 text-muted" />
        <LaneBadge lane={to} />
      </div>
      {models.length > 0 && (
        <ul
          // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
          tabIndex={0}
          aria-label={`Models to ${verb}`}
          className="max-h-44 overflow-y-auto border-t px-3 py-1.5 -outline-offset-2"
        >
          {models.map(({ model, lane }) => (
            <li key={model} className="flex h-7 items-center justify-between gap-3">
              <Truncate mono>{model}</Truncate>
              <LaneBadge lane={lane} />
            </li>
          ))}
        </ul>
      )}
    </Card>
  );
}

/** Which projects gain or lose which models. */
export function CeilingPreview({ moves }: { moves: Move[] }) {
  if (moves.length === 0)
    return <Callout>No ceiling in effect changes, so no project gains or loses a model now.</Callout>;
  const emptied = moves.flatMap(({ projects }) =>
    projects.filter(({ emptiedChains }) => emptiedChains.length > 0),
  );
  return (
    <>
      {emptied.length > 0 && (
        <Callout tone="warn" title="Calls to these chains would have no model left">
          {emptied.slice(0, MAX_NAMED).map(({ name, emptiedChains }) => (
            <p key={name}>
              <UserText>{name}</UserText>: <UserText mono>{nameSome(emptiedChains)}</UserText>
            </p>
          ))}
          {emptied.length > MAX_NAMED && <p>And in {plural(emptied.length - MAX_NAMED, "more project")}.</p>}
        </Callout>
      )}
      {moves.map((move) => (
        <MoveCard key={move.from + move.to} move={move} />
      ))}
    </>
  );
}
