import type { Adapter } from "@/client/hooks/event";

interface Payload {
  hook_event_name?: string;
  conversation_id?: string;
  generation_id?: string;
  prompt?: string;
  text?: string;
  tool_name?: string;
  tool_use_id?: string;
  tool_input?: unknown;
  tool_output?: unknown;
  status?: "completed" | "aborted" | "error";
  loop_count?: number;
}

export function isFromCursor(payload: object): boolean {
  return "conversation_id" in payload;
}

export const cursor: Adapter = {
  maxContinuations: 5,

  read(payload: Payload) {
    const conversation = payload.conversation_id ?? "";
    // A hook that was installed for Claude Code may be told the event's name as Claude Code spells it.
    switch (payload.hook_event_name?.toLowerCase()) {
      case "beforesubmitprompt":
      case "userpromptsubmit":
        return { conversation, kind: "prompt", text: payload.prompt };
      case "pretooluse":
        return { conversation, kind: "before_tool" };
      case "posttooluse": {
        const { tool_use_id: id, tool_name = "", tool_input, tool_output: output } = payload;
        const tool = tool_name.replace(/^MCP:/, "");
        // Cursor does not say which server.
        const server = tool === tool_name ? undefined : "mcp";
        return { conversation, kind: "after_tool", id, tool, server, arguments: tool_input, output };
      }
      case "afteragentresponse":
        return { conversation, kind: "message", text: payload.text };
      case "stop": {
        const { status = "completed", generation_id, loop_count: continuations } = payload;
        if (status !== "completed") return { conversation, kind: "interrupted" };
        return { conversation, kind: "turn_end", id: `${generation_id} ${continuations}`, continuations };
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
