import type { Adapter } from "@/client/hooks/event";
import { numberOf, textOf } from "./payload";

interface Payload {
  hook_event_name?: unknown;
  conversation_id?: unknown;
  generation_id?: unknown;
  prompt?: unknown;
  text?: unknown;
  tool_name?: unknown;
  tool_use_id?: unknown;
  tool_input?: unknown;
  tool_output?: unknown;
  status?: unknown;
  loop_count?: unknown;
}

export function isFromCursor(payload: object): boolean {
  return "conversation_id" in payload;
}

export const cursor: Adapter = {
  maxContinuations: 5,

  read(payload: Payload) {
    const conversation = textOf(payload.conversation_id) ?? "";
    // A hook that was installed for Claude Code may be told the event's name as Claude Code spells it.
    switch (textOf(payload.hook_event_name)?.toLowerCase()) {
      case "beforesubmitprompt":
      case "userpromptsubmit":
        return { conversation, kind: "prompt", text: textOf(payload.prompt) };
      case "pretooluse":
        return { conversation, kind: "before_tool" };
      case "posttooluse": {
        const { tool_input, tool_output: output } = payload;
        const [id, name = ""] = [payload.tool_use_id, payload.tool_name].map(textOf);
        const tool = name.replace(/^MCP:/, "");
        // Cursor does not say which server.
        const server = tool === name ? undefined : "mcp";
        return { conversation, kind: "after_tool", id, tool, server, arguments: tool_input, output };
      }
      case "afteragentresponse":
        return { conversation, kind: "message", text: textOf(payload.text) };
      case "stop": {
        const [status = "completed", generation] = [payload.status, payload.generation_id].map(textOf);
        const continuations = numberOf(payload.loop_count);
        if (status !== "completed") return { conversation, kind: "interrupted" };
        return { conversation, kind: "turn_end", id: `${generation} ${continuations}`, continuations };
      }
      case "sessionend":
        return { conversation, kind: "closed" };
    }
  },

  write({ deny, continueWith, advice }, { kind }) {
    if (deny && kind === "prompt") return { continue: false, user_message: deny };
    if (deny) return { permission: "deny", user_message: deny, agent_message: deny };
    return kind === "after_tool" ? { additional_context: advice } : { followup_message: continueWith };
  },
};
