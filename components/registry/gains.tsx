import { Callout } from "@/components/ui/callout";
import { formatCount } from "@/components/ui/format";
import { LaneBadge } from "@/components/ui/lane";
import { UserText } from "@/components/ui/text";
import type { Preview } from "./types";

const MAX_SHOWN = 6;

/** "a, b and 3 more" */
export function someOf(names: string[], shown = MAX_SHOWN): string {
  const more = names.length - shown;
  return names.slice(0, shown).join(", ") + (more > 0 ? ` and ${formatCount(more)} more` : "");
}

/** Which projects a change lets use which models. */
export function Gains({ gains }: Pick<Preview, "gains">) {
  return gains.map(({ ceiling, projects, gained }) => (
    <Callout
      key={ceiling}
      tone="warn"
      title={
        <>
          Under the ceiling {ceiling}, <UserText>{someOf(projects)}</UserText>{" "}
          {projects.length === 1 ? "gains" : "gain"}
        </>
      }
    >
      <ul className="mt-1.5 flex flex-col gap-1">
        {gained.slice(0, MAX_SHOWN).map(({ model, lane, chain }) => (
          <li key={`${chain} ${model}`} className="flex flex-wrap items-center gap-x-2">
            <LaneBadge lane={lane} />
            <UserText mono>{model}</UserText>
            {chain && <span className="text-muted text-xs">new or sooner in {chain}</span>}
          </li>
        ))}
        {gained.length > MAX_SHOWN && (
          <li className="text-muted">and {formatCount(gained.length - MAX_SHOWN)} more</li>
        )}
      </ul>
    </Callout>
  ));
}
