"use client";

import { Check } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { pageHref } from "@/common/links";
import { CreateProjectDialog } from "@/components/projects/create-project-dialog";
import { FirstChainDialog } from "@/components/registry/first-chain/first-chain-dialog";
import { Button, ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { cn } from "@/components/ui/cn";
import type { Outputs } from "@/server/api/trpc/router";

type Fleet = Outputs["overview"]["fleet"];

const STEPS = [
  {
    key: "model",
    title: "Add your models",
    text: "Connect Ollama and a cloud provider, or import a registry or LiteLLM file.",
    link: { href: "/registry", label: "Open the registry" },
  },
  {
    key: "project",
    title: "Create a project",
    text: "Its ceiling is the dearest lane that its agents may use.",
  },
  {
    key: "key",
    title: "Make a key",
    text: "Agents hold Lanekeeper keys, never a provider's.",
    link: { href: "/connect", label: "Make a key" },
  },
  {
    key: "call",
    title: "Make a first call",
    text: "Point a coding agent, an SDK or curl at this server. This list goes away when a call is answered.",
    link: { href: "/connect", label: "Connect an agent" },
  },
] as const;

/** The checklist that ticks itself. */
export function FirstRun({ fleet: { setup } }: { fleet: Fleet }) {
  const current = STEPS.find(({ key }) => !setup[key]);
  const [connecting, setConnecting] = useState(false);
  const [creating, setCreating] = useState(false);
  const router = useRouter();
  return (
    <Card>
      <div className="flex items-baseline justify-between gap-4 border-b px-4 py-3">
        <h2 className="font-semibold">Connect your first agent</h2>
        <span className="text-muted text-xs">
          {STEPS.filter(({ key }) => setup[key]).length} of {STEPS.length} done
        </span>
      </div>
      <ol className="divide-y">
        {STEPS.map((step, index) => (
          <li key={step.key} className="flex gap-3 px-4 py-3">
            <span
              className={cn(
                "grid size-5 shrink-0 place-items-center rounded-full border border-line-strong font-medium text-muted text-xs",
                step === current && "border-fg text-fg",
                setup[step.key] && "border-ok bg-ok text-surface",
              )}
            >
              {setup[step.key] ? <Check aria-label="Done" className="size-3 stroke-3" /> : index + 1}
            </span>
            <div className="flex min-w-0 flex-1 flex-wrap items-center gap-x-4 gap-y-2.5">
              <div className="min-w-0 flex-1 basis-64">
                <p className={setup[step.key] ? "text-muted" : "font-medium"}>{step.title}</p>
                {!setup[step.key] && <p className="text-muted">{step.text}</p>}
              </div>
              {step === current && "link" in step && (
                <ButtonLink variant={step.key === "model" ? "secondary" : "primary"} href={step.link.href}>
                  {step.link.label}
                </ButtonLink>
              )}
              {step === current && step.key === "project" && (
                <Button variant="primary" needs="policy:manage" onClick={() => setCreating(true)}>
                  Create a project
                </Button>
              )}
              {step === current && step.key === "model" && (
                <Button variant="primary" needs="policy:manage" onClick={() => setConnecting(true)}>
                  Connect providers
                </Button>
              )}
            </div>
          </li>
        ))}
      </ol>
      {connecting && <FirstChainDialog onClose={() => setConnecting(false)} />}
      {creating && (
        <CreateProjectDialog
          onCreated={(project) => router.push(pageHref("/connect", { project }))}
          onClose={() => setCreating(false)}
        />
      )}
    </Card>
  );
}
