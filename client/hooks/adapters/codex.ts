import type { Adapter } from "@/client/hooks/event";
import { splitToolName } from "@/client/hooks/tool-name";
import { textOf } from "./payload";

interface Payload {
  hook_event_name?: unknown;
  session_id?: unknown;
  /** Set within a subagent. */
  agent_id?: unknown;
  prompt?: unknown;
  tool_name?: unknown;
  tool_use_id?: unknown;
  tool_input?: unknown;
  tool_response?: unknown;
  stop_hook_active?: unknown;
  last_assistant_message?: unknown;
}

/** The format that Codex shares with Claude Code. */
export const codex: Adapter = {
  maxContinuations: Infinity,

  read(payload: Payload) {
    const conversation = textOf(payload.session_id) ?? "";
    switch (payload.hook_event_name) {
      case "UserPromptSubmit":
        // A subagent's prompt is the model's doing, not a person's.
        return payload.agent_id
          ? { conversation, kind: "before_tool" }
          : { conversation, kind: "prompt", text: textOf(payload.prompt) };
      case "PreToolUse":
        return { conversation, kind: "before_tool" };
      case "PostToolUse":
      case "PostToolUseFailure": {
        const { tool_use_id, tool_name, tool_input, tool_response: output } = payload;
        return {
          conversation,
          kind: "after_tool",
          id: textOf(tool_use_id),
          ...splitToolName(textOf(tool_name) ?? ""),
          arguments: tool_input,
          output,
        };
      }
      case "Stop": {
        const first = payload.stop_hook_active ? {} : { id: "first", continuations: 0 };
        return {
          conversation,
          kind: "turn_end",
          text: textOf(payload.last_assistant_message),
          ...first,
        };
      }
      case "StopFailure":
      case "Interrupt":
        return { conversation, kind: "interrupted" };
      case "SessionEnd":
        return { conversation, kind: "closed" };
    }
  },

  write(
    { deny, continueWith, advice, notice: systemMessage },
    _,
    { hook_event_name: hookEventName }: Payload,
  ) {
    if (deny && hookEventName === "PreToolUse") {
      const hookSpecificOutput = {
        hookEventName,
        permissionDecision: "deny",
        permissionDecisionReason: deny,
      };
      return { hookSpecificOutput, systemMessage };
    }
    const reason = deny ?? continueWith;
    if (reason) return { decision: "block", reason, systemMessage };
    return { hookSpecificOutput: advice && { hookEventName, additionalContext: advice }, systemMessage };
  },
};
