"use client";

import { keepPreviousData, skipToken, useQuery } from "@tanstack/react-query";
import {
  Bot,
  Boxes,
  CirclePause,
  FolderKanban,
  Keyboard,
  ListPlus,
  type LucideIcon,
  Plug,
  SunMoon,
  UserPlus,
  Wallet,
  Webhook,
} from "lucide-react";
import { useRouter } from "next/navigation";
import { useTheme } from "next-themes";
import type { ReactNode } from "react";
import { agentHref, budgetHref, pageHref } from "@/common/links";
import type { Permission } from "@/common/permissions";
import { AgentStatus } from "@/components/agents/agent-look";
import { PlaceHoldDialog } from "@/components/holds/place-hold-dialog";
import { CreateProjectDialog } from "@/components/projects/create-project-dialog";
import { InviteDialog } from "@/components/settings/people-dialogs";
import { AddTaskDialog } from "@/components/tasks/add-task-dialog";
import { LaneBadge } from "@/components/ui/lane";
import { matchesSearch } from "@/components/ui/matches-search";
import { WebhookDialog } from "@/components/webhooks/webhook-dialog";
import { Keys } from "./keys";
import { PAGES } from "./nav";
import { ShortcutSheet } from "./shortcut-sheet";
import { useTRPC } from "./trpc";

const MAX_FOUND = 6;
/** "hold crawler" finds the agent to hold. */
const HOLD_WORD = /^(hold|stop)\s+/i;

export type Entry = {
  label: string;
  icon: LucideIcon;
  run: () => void;
  detail?: ReactNode;
  needs?: Permission;
};

/** Puts a dialog in the palette's place, or nothing. */
export type Show = (dialog?: ReactNode) => void;

/** What the palette offers for a search, by heading. */
export function useEntries(search: string, show: Show): Record<string, Entry[]> {
  const [trpc, router, { resolvedTheme, setTheme }] = [useTRPC(), useRouter(), useTheme()];
  const name = search.replace(HOLD_WORD, "").trim();
  const wantsHold = HOLD_WORD.test(search);
  const projects = useQuery(trpc.projects.list.queryOptions()).data?.projects ?? [];
  const models = useQuery(trpc.registry.list.queryOptions(name ? undefined : skipToken)).data?.models ?? [];
  const agents = useQuery(
    trpc.agents.list.queryOptions(name ? { search: name, limit: MAX_FOUND } : skipToken, {
      placeholderData: keepPreviousData,
    }),
  );

  const onClose = () => show();
  const go = (href: string) => () => {
    onClose();
    router.push(href);
  };
  const opens = (dialog: ReactNode) => () => show(dialog);
  const matching = (entries: Entry[]) => entries.filter(({ label }) => matchesSearch(search, label));
  const found = <Item,>(items: Item[], nameOf: (item: Item) => string) =>
    name ? items.filter((item) => matchesSearch(name, nameOf(item))).slice(0, MAX_FOUND) : [];
  const foundAgents = found(agents.data?.items ?? [], (agent) => agent.name);
  const foundProjects = found(projects, (project) => project.name);
  const otherTheme = resolvedTheme === "dark" ? "light" : "dark";
  const hold = { icon: CirclePause, needs: "holds:manage" } as const;

  const holds = [
    ...foundAgents.map(({ project, name: agent }) => ({
      ...hold,
      label: `Hold agent ${project}/${agent}`,
      run: opens(<PlaceHoldDialog target={{ scope: "agent", project, agent }} onClose={onClose} />),
    })),
    ...foundProjects.map(({ name: project }) => ({
      ...hold,
      label: `Hold project ${project}`,
      run: opens(<PlaceHoldDialog target={{ scope: "project", project }} onClose={onClose} />),
    })),
  ];
  const actions = matching([
    {
      ...hold,
      label: "Place a hold",
      detail: <Keys keys={["H"]} />,
      run: opens(<PlaceHoldDialog onClose={onClose} />),
    },
    {
      ...hold,
      label: "Hold the fleet",
      run: opens(<PlaceHoldDialog target={{ scope: "fleet" }} onClose={onClose} />),
    },
    { label: "Set the fleet's budget", icon: Wallet, needs: "ceilings:tighten", run: go(budgetHref(null)) },
    { label: "Connect an agent", icon: Plug, run: go("/connect") },
    {
      label: "Add a task",
      icon: ListPlus,
      needs: "tasks:manage",
      run: opens(
        <AddTaskDialog
          project={undefined}
          onAdded={(task) => go(pageHref("/tasks", { task }))()}
          onClose={onClose}
        />,
      ),
    },
    {
      label: "New project",
      icon: FolderKanban,
      needs: "policy:manage",
      run: opens(
        <CreateProjectDialog
          onCreated={(project) => go(pageHref("/projects", { project }))()}
          onClose={onClose}
        />,
      ),
    },
    {
      label: "Invite someone",
      icon: UserPlus,
      needs: "people:manage",
      run: opens(<InviteDialog onClose={onClose} />),
    },
    {
      label: "New webhook for alerts",
      icon: Webhook,
      needs: "webhooks:manage",
      run: opens(<WebhookDialog onClose={onClose} />),
    },
    {
      label: `Switch to the ${otherTheme} theme`,
      icon: SunMoon,
      run: () => {
        setTheme(otherTheme);
        onClose();
      },
    },
    {
      label: "Keyboard shortcuts",
      icon: Keyboard,
      detail: <Keys keys={["?"]} />,
      run: opens(<ShortcutSheet onClose={onClose} />),
    },
  ]);
  if (wantsHold) return { Actions: [...holds, ...actions] };
  const pages = matching(
    PAGES.map(({ label, icon, href, key }) => ({
      label,
      icon,
      detail: <Keys keys={["G", key.toUpperCase()]} />,
      run: go(href),
    })),
  );
  if (!name) return { Actions: actions, Pages: pages };
  return {
    Pages: pages,
    Projects: foundProjects.map(({ name: project, ceiling }) => ({
      label: project,
      icon: FolderKanban,
      detail: <LaneBadge lane={ceiling} />,
      run: go(pageHref("/projects", { project })),
    })),
    Agents: foundAgents.map((agent) => ({
      label: `${agent.project}/${agent.name}`,
      icon: Bot,
      detail: <AgentStatus state={agent.state} />,
      run: go(agentHref(agent)),
    })),
    Actions: [...actions, ...holds],
    Models: found(models, ({ id }) => id).map(({ id, effectiveLane }) => ({
      label: id,
      icon: Boxes,
      detail: <LaneBadge lane={effectiveLane} />,
      run: go(pageHref("/registry", { model: id })),
    })),
  };
}
