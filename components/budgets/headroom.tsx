"use client";

import { useQuery } from "@tanstack/react-query";
import { parseUsd } from "@/common/money";
import { useTRPC } from "@/components/shell/trpc";
import { Badge } from "@/components/ui/badge";
import { Callout } from "@/components/ui/callout";
import { Card } from "@/components/ui/card";
import { formatCount, formatUsd, plural } from "@/components/ui/format";
import { Truncate, UserText } from "@/components/ui/text";

const SHOWN = 4;

function Some({ models }: { models: string[] }) {
  return (
    <>
      <UserText mono>{models.slice(0, SHOWN).join(", ")}</UserText>
      {models.length > SHOWN && ` and ${formatCount(models.length - SHOWN)} more`}
    </>
  );
}

/** What a budget does to the paid models: how much each call reserves, and which cannot be called at all. */
export function Headroom({ project, limitNanos }: { project?: string; limitNanos: bigint | undefined }) {
  const { data } = useQuery(useTRPC().budgets.headroom.queryOptions({ project }));
  if (!data) return null;
  const { priced, unpriced, uncapped } = data;
  return (
    <>
      {priced.length > 0 && (
        <Card className="space-y-2 px-3 py-2.5">
          <p className="text-muted">
            A call reserves its worst case until it ends. A typical one from a coding agent needs this much
            left:
          </p>
          <ul aria-label="Headroom needed" className="space-y-1">
            {priced.slice(0, SHOWN).map(({ model, neededUsd }) => (
              <li key={model} className="flex h-5 items-center gap-2">
                <Truncate mono className="flex-1">
                  {model}
                </Truncate>
                {limitNanos !== undefined && (parseUsd(neededUsd) ?? 0n) > limitNanos && (
                  <Badge tone="warn">Over budget</Badge>
                )}
                <span className="ml-auto font-medium tabular-nums">{formatUsd(neededUsd)}</span>
              </li>
            ))}
          </ul>
          {priced.length > SHOWN && (
            <p className="text-muted text-xs">
              And {plural(priced.length - SHOWN, "model")} at or below that.
            </p>
          )}
        </Card>
      )}
      {unpriced.length + uncapped.length > 0 && (
        <Callout tone="warn" title="A budget drops a model whose worst case is unknown">
          {unpriced.length > 0 && (
            <p>
              No price: <Some models={unpriced} />.
            </p>
          )}
          {uncapped.length > 0 && (
            <p>
              No output limit, so dropped unless the request has one: <Some models={uncapped} />.
            </p>
          )}
          <a className="link" href="/registry?lane=paid" target="_blank" rel="noopener">
            Complete them in the registry
          </a>
        </Callout>
      )}
    </>
  );
}
