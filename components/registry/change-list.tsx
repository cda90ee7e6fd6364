"use client";

import { ArrowRight } from "lucide-react";
import { useState } from "react";
import { LANE_REASONS } from "@/common/lane-reasons";
import { describeValue, type EntryChange, fieldLabel, subjectOf } from "@/common/registry/changes";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { formatCount } from "@/components/ui/format";
import { LaneBadge } from "@/components/ui/lane";
import { UserText } from "@/components/ui/text";

const PAGE_LENGTH = 200;
const TYPES = {
  removed: { label: "Removed", tone: "warn", order: 0 },
  changed: { label: "Changed", tone: "accent", order: 1 },
  added: { label: "New", tone: "ok", order: 2 },
} as const;

/** A new entry's lane is its badge, and what is off or empty goes without saying. */
function summary(fields: EntryChange["fields"]): string {
  return fields
    .filter(
      ({ field, after }) => field !== "lane" && after !== "active" && after !== false && `${after}` !== "",
    )
    .map(({ field, after }) => `${fieldLabel(field)}: ${describeValue(after)}`)
    .join(" · ");
}

function Change({ section, id, type, fields, effectiveLane: lane }: EntryChange) {
  return (
    <li className="flex items-start gap-3 px-3 py-2 not-first:border-t">
      <Badge tone={TYPES[type].tone} className="w-17 justify-center">
        {TYPES[type].label}
      </Badge>
      <div className="min-w-0 flex-1">
        <div className="flex flex-wrap items-center justify-between gap-x-3 gap-y-1">
          <UserText mono className="leading-5">
            {subjectOf(section, id)}
          </UserText>
          <span className="flex items-center gap-1">
            {lane?.before && <LaneBadge lane={lane.before} />}
            {lane?.before && <ArrowRight aria-label="becomes" className="size-3 text-muted" />}
            {lane && <LaneBadge lane={lane.after} />}
          </span>
        </div>
        <div className="wrap-anywhere text-muted text-xs/5">
          {type === "added" && <bdi>{summary(fields)}</bdi>}
          {type === "changed" &&
            fields.map(({ field, before, after }) => (
              <p key={field}>
                {fieldLabel(field)}: <del>{describeValue(before)}</del> →{" "}
                <ins className="font-medium text-fg no-underline">{describeValue(after)}</ins>
              </p>
            ))}
          {lane && lane.reason !== "curated" && <p className="text-warn">{LANE_REASONS[lane.reason]}</p>}
        </div>
      </div>
    </li>
  );
}

/** A diff, with what alters existing entries before what only adds. */
export function ChangeList({ changes }: { changes: EntryChange[] }) {
  const [length, setLength] = useState(PAGE_LENGTH);
  const sorted = changes.toSorted((a, b) => TYPES[a.type].order - TYPES[b.type].order);
  return (
    <Card>
      <ul aria-label="Changes">
        {sorted.slice(0, length).map((change) => (
          <Change key={`${change.section} ${change.id}`} {...change} />
        ))}
      </ul>
      {changes.length > length && (
        <div className="flex justify-center border-t p-1.5">
          <Button variant="ghost" onClick={() => setLength(length + PAGE_LENGTH)}>
            Show more ({formatCount(changes.length - length)} left)
          </Button>
        </div>
      )}
    </Card>
  );
}
