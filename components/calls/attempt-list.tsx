import { Check, LoaderCircle, X } from "lucide-react";
import { Card } from "@/components/ui/card";
import { formatCount, formatDuration, formatUsd, plural } from "@/components/ui/format";
import { LaneBadge } from "@/components/ui/lane";
import { UserText } from "@/components/ui/text";
import type { Attempt, Call } from "./call-parts";
import { causePhrase } from "./cause";
import { Waterfall } from "./waterfall";

function resultOf({ cause, status, durationMs }: Attempt) {
  if (durationMs === null)
    return { icon: <LoaderCircle className="animate-spin text-muted" />, text: "Under way" };
  if (cause === null) return { icon: <Check className="text-ok" />, text: "Answered" };
  return { icon: <X className="text-warn" />, text: `It ${causePhrase({ cause, status })}` };
}

function factsOf(attempt: Attempt): string {
  const { durationMs, firstContentMs, metering, costUsd, reservedUsd, skippedEvents } = attempt;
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
    skippedEvents && `${plural(skippedEvents, "invalid event")} skipped`,
    reservedUsd && `${formatUsd(reservedUsd)} reserved`,
    durationMs !== null && (costUsd === null ? "cost unknown" : `cost ${formatUsd(costUsd)}`),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** What was sent to providers for one call, in order. */
export function AttemptList({ call }: { call: Call }) {
  const { attempts } = call;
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
                <div className="flex justify-between gap-2">
                  <UserText mono className="font-medium leading-5">
                    {attempt.model}
                  </UserText>
                  <LaneBadge lane={attempt.lane} />
                </div>
                <Waterfall call={call} only={attempt} />
                <p>{text}</p>
                <p className="text-muted text-xs tabular-nums">{factsOf(attempt)}</p>
                {attempt.omitted.length > 0 && (
                  <p className="text-muted text-xs">
                    Fields not sent: <UserText mono>{attempt.omitted.join(", ")}</UserText>
                  </p>
                )}
              </div>
            </li>
          );
        })}
      </ol>
    </Card>
  );
}
