import { continueAfter, FRESH_START } from "@/client/continuation";
import { isTransient, messageOf } from "@/client/hub-error";
import { pause } from "@/client/patience";
import { checkIn, heed } from "./check-in";
import { type Conversation, changeConversation, type HeldTask, type Verdict } from "./conversation";
import { reportToolUse } from "./count-tool";
import { endTask, GIVEN_BACK, sendEnding } from "./end-task";
import type { Answer, TurnEnd } from "./event";
import type { Link } from "./link";
import { reportFinished } from "./progress";
import { type Iteration, takeTask } from "./take-task";
import { describeNudge, describeStop, readVerdict } from "./task-words";

/** A person is waiting, so a hub that is away gets one more try, and only if there is work to ask for. */
const MAX_ERRORS = 2;

function verdictOn({ stopped, verdict, isSteered }: HeldTask): Verdict {
  if (stopped) return GIVEN_BACK;
  return verdict ?? (isSteered ? GIVEN_BACK : { outcome: "completed" });
}

/** One pass through the hub's checks, in a worker's order: heartbeat, lease, the task's ending, holds, claim. */
async function iterate(link: Link, state: Conversation, isCapped: boolean): Promise<Iteration> {
  const word = await checkIn(link, state);
  heed(state, word);
  const { task } = state;
  const nudge = word.nudges.find(({ id }) => id !== task?.nudgeId);
  if (task && nudge && !task.verdict && !isCapped) {
    task.nudgeId = nudge.id;
    return { outcome: "work", continueWith: describeNudge(nudge) };
  }

  if (word.trouble) state.workingSinceMs = undefined;
  else await Promise.all([reportFinished(link, state), reportToolUse(link, state)]);
  if (task) endTask(state, verdictOn(task));
  if (word.trouble) return { outcome: "error", notice: word.trouble };
  const isGivenBack = task && !task.stopped && state.unsent?.outcome === "given_back";
  const notice = (await sendEnding(link, state)) ?? (task?.stopped && describeStop(task));

  // A task that is given back heads the queue, and the person has just turned away from it.
  if (isGivenBack)
    return {
      outcome: "empty",
      notice: `Task ${task.id} is back in the queue, since the turn did not say how it ended.`,
    };
  if (!link.options.work) return { outcome: "empty", notice };
  if (isCapped)
    return {
      outcome: "empty",
      notice: "The harness allows no more continuations in a row. Send a prompt to take more tasks.",
    };
  const next = await takeTask(link, state);
  return { ...next, notice: next.notice ?? notice };
}

/** The worker's machine, except that a wait of any length for work or for a release ends the turn. */
async function continueOrRest(link: Link, state: Conversation, isCapped: boolean): Promise<Answer> {
  for (let machine = FRESH_START; ; await pause(machine.delayMs)) {
    const { outcome, ...answer } = await iterate(link, state, isCapped).catch(
      (error): Iteration => ({ outcome: isTransient(error) ? "error" : "empty", notice: messageOf(error) }),
    );
    machine = continueAfter(machine, outcome);
    if (machine.errorStreak === 0 || machine.errorStreak >= MAX_ERRORS || !link.options.work) return answer;
  }
}

/** A second copy would finish the task that the first has just claimed. A true next turn starts after that answer. */
function isRepeat({ lastEnd }: Conversation, { id }: TurnEnd): boolean {
  if (!lastEnd) return false;
  const ranAlongside = performance.timeOrigin < lastEnd.answeredAtMs && lastEnd.answeredAtMs <= Date.now();
  return ranAlongside || (id !== undefined && id === lastEnd.id);
}

export function noteMessage({ task }: Conversation, text: string | undefined): void {
  if (task && text) task.verdict = readVerdict(text);
}

export function endTurn(link: Link, event: TurnEnd, maxContinuations: number): Promise<Answer> {
  return changeConversation(link, async (state) => {
    if (isRepeat(state, event)) return {};
    noteMessage(state, event.text);
    const wasSteered = state.task?.isSteered;
    const continuations = event.continuations ?? state.continuations ?? 0;
    const answer = await continueOrRest(link, state, continuations >= maxContinuations);
    state.continuations = continuations + (answer.continueWith ? 1 : 0);
    if (answer.continueWith || wasSteered) state.lastEnd = { id: event.id, answeredAtMs: Date.now() };
    return answer;
  });
}
