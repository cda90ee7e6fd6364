import type { Core } from "@/server/access/core";
import { batched } from "@/server/db/batched";
import { type Claim, type ClaimOutcome, claimTasks } from "./claim";
import { type Finish, type Finished, finishExecutions } from "./finish";
import type { Presence } from "./presence";
import { type Renewal, type Renewed, renewLeases } from "./renew";
import { Sweeper } from "./sweeper";

export type Hub = ReturnType<typeof openHub>;

/** What agents do to the task ledger. Each verb resolves once it is on disk; those that arrive together share a commit. */
export function openHub(core: Core, presence: Presence) {
  const claim = batched<Claim, ClaimOutcome>((claims) => claimTasks(core, claims));
  const finish = batched<Finish, Finished>((finishes) => finishExecutions(core, finishes));
  return {
    async claim(request: Claim): Promise<ClaimOutcome> {
      const reply = await claim(request);
      if (reply.outcome === "claimed") core.events.announce("tasks");
      return reply;
    },
    /** Returns once the lease's token has stopped working at this process's gateway. */
    async finish(request: Finish): Promise<Finished> {
      const reply = await finish(request);
      await core.events.applyCommitted();
      return reply;
    },
    renew: batched<Renewal, Renewed>((renewals) => renewLeases(core, presence, renewals)),
    sweeper: new Sweeper(core),
  };
}
