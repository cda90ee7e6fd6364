"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { FolderKanban, KeyRound } from "lucide-react";
import { useQueryState } from "nuqs";
import { type SubmitEvent, useState } from "react";
import { ProjectPicker } from "@/components/projects/pickers";
import { useTRPC } from "@/components/shell/trpc";
import { Button, ButtonLink } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Card, Section } from "@/components/ui/card";
import { SecretOnce } from "@/components/ui/copy";
import { EmptyState } from "@/components/ui/empty-state";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { PageHeader } from "@/components/ui/page-header";
import { QueryState } from "@/components/ui/query-state";
import { ConnectGuide } from "./connect-guide";
import { FirstCall } from "./first-call";

function Steps({ firstProject }: { firstProject: string }) {
  const [project, setProject] = useQueryState("project", { defaultValue: firstProject });
  const [agent, setAgent] = useState("");
  // The result is a secret, so it leaves the cache with the page.
  const create = useMutation(useTRPC().keys.create.mutationOptions({ gcTime: 0, onError: () => {} }));
  function submit(event: SubmitEvent) {
    event.preventDefault();
    create.mutate({ project, agent: agent.trim() || null });
  }

  return (
    <div className="flex max-w-3xl flex-col gap-6">
      <Section
        title="1. Make a key"
        description="Without an agent's name, the project's agents can share it."
      >
        {create.data ? (
          <SecretOnce value={create.data.key} label="key" />
        ) : (
          <Card className="space-y-3 p-4">
            <form onSubmit={submit} className="grid items-end gap-3 sm:grid-cols-[1fr_1fr_auto]">
              <Field label="Project">
                <ProjectPicker placeholder="Choose a project" value={project} onChange={setProject} />
              </Field>
              <Field label="Agent">
                <Input maxLength={120} value={agent} onChange={(event) => setAgent(event.target.value)} />
              </Field>
              <Button
                type="submit"
                variant="primary"
                icon={KeyRound}
                needs="keys:manage"
                pending={create.isPending}
              >
                Create key
              </Button>
            </form>
            {create.error && <Callout tone="danger">{create.error.message}</Callout>}
          </Card>
        )}
      </Section>
      <Section title="2. Point the agent here">
        <Card className="flex flex-col gap-4 p-4">
          <ConnectGuide project={project} secret={create.data?.key} />
        </Card>
      </Section>
      {create.data && (
        <Section title="3. Make a call">
          <FirstCall keyId={create.data.id} />
        </Section>
      )}
    </div>
  );
}

export function ConnectPage() {
  const query = useQuery(useTRPC().projects.list.queryOptions());
  const create = (
    <ButtonLink variant="primary" href="/projects">
      Create a project
    </ButtonLink>
  );
  return (
    <>
      <PageHeader
        title="Connect an agent"
        description="An agent needs this server's address and a Lanekeeper key, never a provider's."
      />
      <QueryState query={query}>
        {({ projects: [first] }) =>
          first ? (
            <Steps firstProject={first.name} />
          ) : (
            <Card>
              <EmptyState icon={FolderKanban} title="A key belongs to a project" action={create}>
                The project's ceiling is the dearest lane that its agents may use.
              </EmptyState>
            </Card>
          )
        }
      </QueryState>
    </>
  );
}
