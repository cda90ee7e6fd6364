"use client";

import { useQuery } from "@tanstack/react-query";
import { ArrowDownToLine, CirclePause, ShieldCheck } from "lucide-react";
import { type ReactNode, useState } from "react";
import { isDearer, type Lane } from "@/common/lanes";
import { PlaceHoldDialog } from "@/components/holds/place-hold-dialog";
import { CeilingDialog } from "@/components/projects/ceiling-dialog";
import { useTRPC } from "@/components/shell/trpc";
import { Button, ButtonLink } from "@/components/ui/button";

type CallerActionsProps = {
  project: string;
  agent: string | null;
  /** The lane that a lower ceiling would keep it from. */
  reached: Lane | undefined;
  /** Further links. */
  children: ReactNode;
};

/** For a panel's footer: the ways to keep a caller from doing the same again. */
export function CallerActions({ project, agent, reached, children }: CallerActionsProps) {
  const [dialog, setDialog] = useState<"ceiling" | "hold">();
  const { data } = useQuery(useTRPC().projects.list.queryOptions());
  const ceiling = data?.projects.find(({ name }) => name === project)?.ceiling;
  const close = () => setDialog(undefined);
  return (
    <>
      <div className="flex max-sm:w-full sm:mr-auto -ml-3">
        <ButtonLink variant="ghost" href={`/projects?${new URLSearchParams({ project })}`}>
          Open project
        </ButtonLink>
        {children}
      </div>
      <Button icon={CirclePause} needs="holds:manage" onClick={() => setDialog("hold")}>
        {agent ? "Hold agent" : "Hold project"}
      </Button>
      {reached &&
        ceiling &&
        (isDearer(reached, ceiling) ? (
          <span role="status" className="flex items-center gap-1.5 px-1 font-medium text-ok">
            <ShieldCheck aria-hidden className="size-4" />
            Ceiling now {ceiling}
          </span>
        ) : (
          <Button
            variant="primary"
            icon={ArrowDownToLine}
            needs="ceilings:tighten"
            onClick={() => setDialog("ceiling")}
          >
            Lower ceiling
          </Button>
        ))}
      {dialog === "hold" && (
        <PlaceHoldDialog
          target={agent ? { scope: "agent", project, agent } : { scope: "project", project }}
          onClose={close}
        />
      )}
      {dialog === "ceiling" && ceiling && (
        <CeilingDialog
          project={project}
          current={ceiling}
          proposed={reached === "paid" ? "free" : "local"}
          onClose={close}
        />
      )}
    </>
  );
}
