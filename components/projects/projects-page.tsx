"use client";

import { useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { useQueryState } from "nuqs";
import { useState } from "react";
import { FleetBudgetCard } from "@/components/budgets/budget-card";
import { useTRPC } from "@/components/shell/trpc";
import { Button } from "@/components/ui/button";
import { PageHeader } from "@/components/ui/page-header";
import { QueryState } from "@/components/ui/query-state";
import { CeilingCard } from "./ceiling-card";
import { CreateProjectDialog } from "./create-project-dialog";
import { ProjectPanel } from "./project-panel";
import { ProjectTable } from "./project-table";

export function ProjectsPage() {
  const list = useQuery(useTRPC().projects.list.queryOptions());
  const [openName, setOpenName] = useQueryState("project");
  const [isCreating, setCreating] = useState(false);
  const open = list.data?.projects.find(({ name }) => name === openName);
  return (
    <>
      <PageHeader
        title="Projects"
        description="A ceiling is the dearest lane that calls may use; a budget is the most that they may spend. The tightest applies."
        actions={
          <Button variant="primary" icon={Plus} needs="policy:manage" onClick={() => setCreating(true)}>
            New project
          </Button>
        }
      />
      <QueryState query={list}>
        {({ fleetCeiling, serverCeiling, projects }) => (
          <>
            <div className="grid gap-3 lg:grid-cols-2">
              <CeilingCard
                ceiling={fleetCeiling}
                limit={
                  serverCeiling && {
                    lane: serverCeiling.lane,
                    setBy: `the server's ${serverCeiling.variable}`,
                  }
                }
              />
              <FleetBudgetCard />
            </div>
            <ProjectTable projects={projects} openName={open?.name} onOpen={setOpenName} />
          </>
        )}
      </QueryState>
      {open && <ProjectPanel project={open} onClose={() => setOpenName(null)} />}
      {isCreating && <CreateProjectDialog onCreated={setOpenName} onClose={() => setCreating(false)} />}
    </>
  );
}
