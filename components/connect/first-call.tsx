"use client";

import { useQuery } from "@tanstack/react-query";
import { Radio } from "lucide-react";
import { CALL_LOOK } from "@/components/calls/call-parts";
import { causeLabel } from "@/components/calls/cause";
import { useTRPC } from "@/components/shell/trpc";
import { ButtonLink } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { LaneBadge } from "@/components/ui/lane";
import { UserText } from "@/components/ui/text";

/** Follows a new key's latest call, so that a refusal shows too, and then the call that worked. */
export function FirstCall({ keyId }: { keyId: string }) {
  const { data } = useQuery(useTRPC().calls.list.queryOptions({ keyId, range: "1h", limit: 1 }));
  const call = data?.items[0];
  const last = call?.attempts.at(-1);
  const look = call && CALL_LOOK[call.outcome];
  return (
    <div role="status">
      {call && look ? (
        <Callout
          tone={look.tone === "neutral" ? "warn" : look.tone}
          title={call.outcome === "answered" ? "Connected" : `A call arrived: ${look.label.toLowerCase()}`}
          action={
            // A new tab, since leaving this page loses the key.
            <ButtonLink size="sm" target="_blank" href={`/calls?call=${call.id}`}>
              See the call
            </ButtonLink>
          }
        >
          {call.cause && `${causeLabel(call.cause)}. `}
          {last && (
            <>
              <UserText mono>{last.model}</UserText> <LaneBadge lane={last.lane} />
            </>
          )}
        </Callout>
      ) : (
        <Callout icon={Radio}>Waiting for this key's first call…</Callout>
      )}
    </div>
  );
}
