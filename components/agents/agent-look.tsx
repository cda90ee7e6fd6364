import Link from "next/link";
import { agentHref } from "@/common/links";
import type { AgentState } from "@/common/tasks";
import { StatusDot } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { formatCount, formatSum } from "@/components/ui/format";
import type { StateLook } from "@/components/ui/state-filter";
import { UserText } from "@/components/ui/text";

export const AGENT_LOOKS: Record<AgentState, StateLook> = {
  working: { label: "Working", tone: "ok" },
  idle: { label: "Idle", tone: "accent" },
  recovering: { label: "Recovering", tone: "warn" },
  held: { label: "Held", tone: "warn" },
  stalled: { label: "Stalled", tone: "danger" },
  offline: { label: "Offline", tone: "neutral" },
};

export function AgentStatus({ state }: { state: AgentState }) {
  const { label, tone } = AGENT_LOOKS[state];
  return (
    <StatusDot tone={tone} pulse={state === "working"}>
      {label}
    </StatusDot>
  );
}

export function AgentLink({ project, name }: { project: string; name: string }) {
  return (
    <Link className="link" href={agentHref({ project, name })}>
      <UserText>{name}</UserText>
    </Link>
  );
}

type SpendProps = { spentUsd: string; unpriced: number; ownLogin: boolean };

/** Spend through the gateway, which never passes for the whole when some of it is unknown. */
export function Spend({ spentUsd, unpriced, ownLogin }: SpendProps) {
  const unknown = [ownLogin && "unmetered", unpriced > 0 && `${formatCount(unpriced)} unpriced`]
    .filter(Boolean)
    .join(", ");
  const isNothing = Number(spentUsd) === 0;
  return (
    <span className="tabular-nums">
      {!(isNothing && unknown) && (
        <span className={isNothing ? "text-muted" : undefined}>{formatSum(spentUsd)}</span>
      )}
      {unknown && (
        <span className={cn("text-warn", !isNothing && "in-[td]:block in-[td]:text-xs")}>
          {isNothing ? unknown : ` + ${unknown}`}
        </span>
      )}
    </span>
  );
}
