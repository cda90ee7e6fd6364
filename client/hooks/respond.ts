import { changeConversation } from "./conversation";
import { countTool, reportToolUse } from "./count-tool";
import { endTask, GIVEN_BACK, sendEnding } from "./end-task";
import { endTurn, noteMessage } from "./end-turn";
import type { Answer, HookEvent } from "./event";
import { gate } from "./gate";
import type { Link } from "./link";
import { reportFinished } from "./progress";

/** A turn that was cut short has finished nothing, and is no time to take more. */
function breakOff(link: Link, isClosed: boolean): Promise<Answer> {
  return changeConversation(link, async (state) => {
    await Promise.all([reportFinished(link, state), reportToolUse(link, state)]);
    // It quotes tool arguments and results.
    if (isClosed) state.streak = undefined;
    endTask(state, GIVEN_BACK);
    return { notice: await sendEnding(link, state) };
  });
}

/** The core that every harness shares. */
export async function respond(link: Link, event: HookEvent, maxContinuations: number): Promise<Answer> {
  switch (event.kind) {
    case "prompt":
    case "before_tool":
      return gate(link, event);
    case "after_tool":
      return countTool(link, event);
    case "message":
      await changeConversation(link, (state) => noteMessage(state, event.text));
      return {};
    case "turn_end":
      return endTurn(link, event, maxContinuations);
    case "interrupted":
    case "closed":
      return breakOff(link, event.kind === "closed");
  }
}
