"use client";

import { CirclePause } from "lucide-react";
import { Fragment, useState } from "react";
import { ProjectBudgetCard } from "@/components/budgets/budget-card";
import { PlaceHoldDialog } from "@/components/holds/place-hold-dialog";
import { Button } from "@/components/ui/button";
import { SidePanel } from "@/components/ui/side-panel";
import { UserText } from "@/components/ui/text";
import { CeilingCard } from "./ceiling-card";
import { ExplainSection } from "./explain-section";
import { KeysSection } from "./keys-section";
import { PinsSection } from "./pins-section";
import type { Project } from "./project-table";

export function ProjectPanel({ project, onClose }: { project: Project; onClose: () => void }) {
  const { name, ceiling, effectiveCeiling, setBy } = project;
  const [isHolding, setHolding] = useState(false);
  const footer = (
    <Button icon={CirclePause} needs="holds:manage" onClick={() => setHolding(true)}>
      Hold this project
    </Button>
  );
  return (
    <SidePanel wide title={<UserText>{name}</UserText>} onClose={onClose} footer={footer}>
      <Fragment key={name}>
        <CeilingCard
          project={name}
          ceiling={ceiling}
          limit={effectiveCeiling === ceiling ? null : { lane: effectiveCeiling, setBy }}
        />
        <ProjectBudgetCard project={name} />
        <KeysSection project={name} />
        <PinsSection project={name} />
        <ExplainSection project={name} />
      </Fragment>
      {isHolding && (
        <PlaceHoldDialog target={{ scope: "project", project: name }} onClose={() => setHolding(false)} />
      )}
    </SidePanel>
  );
}
