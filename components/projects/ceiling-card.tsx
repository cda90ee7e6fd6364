"use client";

import { useState } from "react";
import { isDearer, type Lane } from "@/common/lanes";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { LaneBadge } from "@/components/ui/lane";
import { CeilingDialog } from "./ceiling-dialog";
import { CEILING_MEANINGS } from "./ceiling-meanings";

type CeilingCardProps = {
  /** Left out for the fleet. */
  project?: string;
  ceiling: Lane;
  /** A ceiling from further out that applies as well. */
  limit: { lane: Lane; setBy: string } | null;
};

export function CeilingCard({ project, ceiling, limit }: CeilingCardProps) {
  const [isChanging, setChanging] = useState(false);
  const title = project ? "Ceiling" : "Fleet ceiling";
  const inEffect = limit && isDearer(ceiling, limit.lane) ? limit.lane : ceiling;
  return (
    <Card className="flex items-center gap-4 px-4 py-3">
      <div className="min-w-0 flex-1">
        <h2 className="flex items-center gap-2 font-semibold">
          {title} <LaneBadge lane={ceiling} />
        </h2>
        <p className="wrap-anywhere mt-0.5 text-muted">
          {limit && `Limited to ${limit.lane} by ${limit.setBy}. `}
          {!project && inEffect === "paid"
            ? "Each project's own ceiling decides."
            : CEILING_MEANINGS[inEffect]}
        </p>
      </div>
      <Button
        needs="ceilings:tighten"
        aria-label={`Change ${title.toLowerCase()}`}
        onClick={() => setChanging(true)}
      >
        Change
      </Button>
      {isChanging && <CeilingDialog project={project} current={ceiling} onClose={() => setChanging(false)} />}
    </Card>
  );
}
