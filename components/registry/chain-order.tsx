"use client";

import { ArrowDown, ArrowUp, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { flushSync } from "react-dom";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { LaneBadge } from "@/components/ui/lane";
import { Truncate } from "@/components/ui/text";
import { STATUS_LABELS } from "./model-cells";
import type { Model } from "./types";

type ChainOrderProps = {
  ids: string[];
  models: ReadonlyMap<string, Model>;
  /** Without it, the list is only shown. */
  onChange?: (ids: string[]) => void;
};

/** A chain's models in the order of trying. Rows move by dragging, or by their buttons. */
export function ChainOrder({ ids, models, onChange }: ChainOrderProps) {
  const [dragged, setDragged] = useState<string>();
  const [announcement, announce] = useState("");

  function move(id: string, to: number) {
    if (to < 0 || to >= ids.length) return;
    onChange?.(ids.filter((other) => other !== id).toSpliced(to, 0, id));
    announce(`${id} is now ${to + 1} of ${ids.length}.`);
  }

  const stepButton = (id: string, to: number, way: "up" | "down"): ReactNode => (
    <Button
      variant="ghost"
      size="sm"
      icon={way === "up" ? ArrowUp : ArrowDown}
      aria-label={`Move ${id} ${way}`}
      onClick={({ currentTarget }) => {
        // A row that moves in the document loses the focus.
        flushSync(() => move(id, to));
        currentTarget.focus();
      }}
    />
  );

  if (ids.length === 0) return <p className="px-4 py-2 text-muted">No models yet.</p>;
  return (
    <>
      <ol className="py-1">
        {ids.map((id, index) => {
          const model = models.get(id);
          return (
            <li
              key={id}
              draggable={onChange && true}
              onDragStart={() => setDragged(id)}
              onDragEnd={() => setDragged(undefined)}
              onDragOver={(event) => dragged && event.preventDefault()}
              onDrop={() => dragged && move(dragged, index)}
              className="flex h-8 items-center gap-2 px-4 [[draggable]]:cursor-grab [[draggable]]:pr-1.5"
            >
              <span className="min-w-3 text-muted text-xs tabular-nums">{index + 1}</span>
              <Truncate mono className="flex-1">
                {id}
              </Truncate>
              {model && model.status !== "active" && <Badge>{STATUS_LABELS[model.status]}</Badge>}
              {model && <LaneBadge lane={model.effectiveLane} />}
              {onChange && (
                <span className="flex">
                  {stepButton(id, index - 1, "up")}
                  {stepButton(id, index + 1, "down")}
                  <Button
                    variant="ghost"
                    size="sm"
                    icon={X}
                    aria-label={`Remove ${id}`}
                    onClick={() => onChange(ids.toSpliced(index, 1))}
                  />
                </span>
              )}
            </li>
          );
        })}
      </ol>
      {onChange && <output className="sr-only">{announcement}</output>}
    </>
  );
}
