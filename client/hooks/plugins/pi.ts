import type { Answer, HookEvent } from "@/client/hooks/event";
import { splitToolName } from "@/client/hooks/tool-name";
import { askHook, type HookCommand } from "./ask-hook";

type Content = { type: string; text?: string }[];

interface Context {
  hasUI: boolean;
  ui: { notify(message: string, level: "warning"): void };
  sessionManager: { getSessionId(): string };
}

interface Events {
  input: { text: string };
  tool_call: object;
  tool_result: {
    toolCallId: string;
    toolName: string;
    input: unknown;
    content: Content;
    structuredContent?: unknown;
  };
  message_end: { message: { role: string; content: Content } };
  agent_before_settle: { outcome: string; continue: boolean; entries: object[] };
  agent_settled: object;
  session_shutdown: object;
}

/** The part of Pi's extension API that is used here. */
interface Pi {
  on<Name extends keyof Events>(name: Name, handle: (event: Events[Name], context: Context) => unknown): void;
}

type Happening<Event = HookEvent> = Event extends unknown ? Omit<Event, "conversation"> : never;

function textOf(content: Content): string {
  return content.flatMap(({ text }) => text ?? []).join("\n");
}

function tell({ hasUI, ui }: Context, message: string | undefined): void {
  if (message) hasUI ? ui.notify(message, "warning") : console.error(message);
}

export default function extension(command: HookCommand) {
  async function ask(context: Context, event: Happening): Promise<Answer> {
    const answer = await askHook(command, { ...event, conversation: context.sessionManager.getSessionId() });
    tell(context, answer.deny);
    tell(context, answer.notice);
    return answer;
  }

  return (pi: Pi): void => {
    let lastMessage = "";
    let isTurnOver = false;

    pi.on("input", async ({ text }, context) => {
      if ((await ask(context, { kind: "prompt", text })).deny) return { action: "handled" };
    });
    pi.on("tool_call", async (_, context) => {
      const { deny, isHeld } = await ask(context, { kind: "before_tool" });
      if (deny) return { block: true, reason: deny, terminate: isHeld };
    });
    pi.on("tool_result", async ({ toolCallId: id, toolName, input, content, structuredContent }, context) => {
      const call = { id, ...splitToolName(toolName), arguments: input, output: textOf(content) };
      const { advice } = await ask(context, { kind: "after_tool", ...call });
      if (advice) return { content: [...content, { type: "text", text: advice }], structuredContent };
    });
    pi.on("message_end", ({ message }) => {
      if (message.role === "assistant") lastMessage = textOf(message.content);
    });
    pi.on("agent_before_settle", async (event, context) => {
      if (event.outcome !== "completed" || event.continue) return;
      const { continueWith: content } = await ask(context, { kind: "turn_end", text: lastMessage });
      isTurnOver = !content;
      const entry = { type: "custom_message", customType: "lanekeeper", content, display: true };
      if (content) return { entries: [...event.entries, entry], continue: true };
    });
    pi.on("agent_settled", async (_, context) => {
      if (!isTurnOver) await ask(context, { kind: "interrupted" });
      isTurnOver = false;
    });
    pi.on("session_shutdown", (_, context) => ask(context, { kind: "closed" }));
  };
}
