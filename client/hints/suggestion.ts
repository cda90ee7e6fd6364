import type { Briefing, CitedCall } from "@/common/hints/briefing";
import { OWN_TOOLS } from "@/common/hints/tools";

export const STREAK_LENGTH = 3;
export const ADVICE_PREFIX = "Lanekeeper advice";

export interface Suggestion {
  trigger: "another_executor" | "identical_calls";
  /** The tool to call next, and its arguments. */
  tool: typeof OWN_TOOLS.delegate;
  briefing: Briefing;
}

interface Grounds {
  handoffId: string;
  executor: string | null;
  lastCall: CitedCall;
  analysis: CitedCall[];
}

export function suggest(trigger: Suggestion["trigger"], { executor, ...cited }: Grounds): Suggestion {
  const { tool } = cited.lastCall;
  const wording =
    trigger === "another_executor"
      ? {
          objective: `Finish the work that ${tool} was last called for. That call has been made: do not repeat it.`,
          reason: `${STREAK_LENGTH} calls in a row used tools that ${executor} is preferred for.`,
        }
      : {
          objective: `Find another way to get what ${tool} was called for.`,
          reason: `${tool} was called ${STREAK_LENGTH} times in a row with the same arguments.`,
        };
  const doneWhen = "The objective is met and checked, and the result says what changed.";
  const briefing = { ...(executor && { executor }), ...wording, ...cited, doneWhen };
  return { trigger, tool: OWN_TOOLS.delegate, briefing };
}

/** One line for the model, which never sees `_meta`. */
export function describeSuggestion({ tool, briefing }: Suggestion): string {
  const whom = briefing.executor ?? "another agent";
  return `${ADVICE_PREFIX}, which you may ignore: ${briefing.reason} To hand the rest to ${whom}, put your own goal in "objective" and call ${tool} with ${JSON.stringify(briefing)}`;
}
