import { isTransient, messageOf } from "@/client/hub-error";
import type { Conversation, Verdict } from "./conversation";
import type { Link } from "./link";

export const GIVEN_BACK: Verdict = { outcome: "given_back" };

/** The conversation lets go of its task. The ending is kept until the hub has taken it. */
export function endTask(state: Conversation, verdict: Verdict): void {
  if (state.task) state.unsent = { leaseToken: state.task.leaseToken, ...verdict };
  state.task = undefined;
}

/** Rejects while the hub is away. Resolves to what the person should know, if the hub refuses a result. */
export async function sendEnding({ patientHub }: Link, state: Conversation): Promise<string | undefined> {
  const { unsent } = state;
  if (!unsent) return undefined;
  const refusal = await patientHub.finish(unsent).then(
    () => undefined,
    (error) => {
      if (isTransient(error)) throw error;
      return `The hub did not take the task's result. ${messageOf(error)}`;
    },
  );
  state.unsent = undefined;
  return unsent.outcome === "given_back" ? undefined : refusal;
}
