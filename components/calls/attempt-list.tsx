import { Check, LoaderCircle, X } from "lucide-react";
import { Card } from "@/components/ui/card";
import { formatCount, formatDuration, formatUsd } from "@/components/ui/format";
import { LaneBadge } from "@/components/ui/lane";
import { UserText } from "@/components/ui/text";
import type { Outputs } from "@/server/api/trpc/router";
import { causePhrase } from "./cause";

type Attempt = Outputs["calls"]["get"]["attempts"][number];

function resultOf({ cause, status, durationMs }: Attempt) {
  if (durationMs === null)
    return { icon: <LoaderCircle className="animate-spin text-muted" />, text: "Under way" };
  if (cause === null) return { icon: <Check className="text-ok" />, text: "Answered" };
  return { icon: <X className="text-warn" />, text: `It ${causePhrase({ cause, status })}` };
}

function factsOf(attempt: Attempt): string {
  const { durationMs, firstContentMs, metering, costUsd } = attempt;
  const tokens = (count: number | null, kind: string) => (count ? `${formatCount(count)} ${kind}` : false);
  return [
    durationMs !== null && formatDuration(durationMs),
    firstContentMs !== null && `first content after ${formatDuration(firstContentMs)}`,
    tokens(attempt.inputTokens, "tokens in"),
    tokens(attempt.cacheReadTokens, "read from cache"),
    tokens(attempt.cacheWriteTokens, "written to cache"),
    tokens(attempt.outputTokens, "out"),
    metering === "estimated" && "usage estimated",
    metering === "reserved" && "no usage reported, so booked at its reservation",
    metering === "missing" && "no usage reported",
    durationMs !== null && (costUsd === null ? "cost unknown" : formatUsd(costUsd)),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** What was sent to providers for one call, in order. */
export function AttemptList({ attempts }: { attempts: Attempt[] }) {
  return (
    <Card>
      {attempts.length === 0 && <p className="px-3.5 py-3 text-muted">Nothing was sent to any provider.</p>}
      <ol aria-label="Attempts" className="divide-y">
        {attempts.map((attempt) => {
          const { icon, text } = resultOf(attempt);
          return (
            <li key={attempt.number} className="flex gap-2.5 px-3.5 py-3">
              <span className="pt-0.5">{icon}</span>
              <div className="min-w-0 flex-1 space-y-0.5">
                <UserText mono className="font-medium">
                  {attempt.model}
                </UserText>
                <p>{text}</p>
                <p className="text-muted text-xs tabular-nums">{factsOf(attempt)}</p>
                {attempt.omitted.length > 0 && (
                  <p className="text-muted text-xs">
                    Fields not sent: <UserText mono>{attempt.omitted.join(", ")}</UserText>
                  </p>
                )}
              </div>
              <LaneBadge lane={attempt.lane} />
            </li>
          );
        })}
      </ol>
    </Card>
  );
}
