import type { Answer, HookEvent } from "@/client/hooks/event";
import { askHook, type HookCommand } from "./ask-hook";

type Parts = { type: string; text?: string }[];
type InSession = { sessionID: string };
type Path = { path: { id: string } };

/** The part of OpenCode's client that is used here. */
interface Client {
  session: {
    get(request: Path): Promise<{ data?: { parentID?: string } }>;
    abort(request: Path): Promise<unknown>;
    promptAsync(request: Path & { body: object }): Promise<{ error?: unknown }>;
  };
  tui: { showToast(request: { body: { message: string; variant: "warning" } }): Promise<unknown> };
}

interface Turn {
  /** A continuation keeps the person's choice of agent and model, which may be the read-only or the free one. */
  choice: object;
  lastMessage?: string;
  hasFailed?: boolean;
  wasHeld?: boolean;
}

/** `opencode run` has no screen for a toast, and exits as its turn ends, so it could not work on a task. */
const IS_ONE_TURN = process.argv.includes("run");

export default function plugin([program, ...args]: HookCommand) {
  const command: HookCommand = [program, ...args.filter((word) => !(IS_ONE_TURN && word === "--work"))];

  return async ({ client }: { client: Client }) => {
    const turns = new Map<string, Turn>();
    let servers: string[] = [];

    /** A subagent has a session of its own, but works within its parent's turn and task. */
    async function rootOf(id: string): Promise<string> {
      const parent = turns.has(id) ? undefined : (await client.session.get({ path: { id } })).data?.parentID;
      return parent ? rootOf(parent) : id;
    }

    async function ask(event: HookEvent): Promise<Answer> {
      const answer = await askHook(command, event);
      const message = answer.deny ?? answer.notice;
      if (message && IS_ONE_TURN) console.error(message);
      else if (message) await client.tui.showToast({ body: { message, variant: "warning" } }).catch(() => {});
      return answer;
    }

    async function endTurn(conversation: string, { choice, lastMessage, hasFailed }: Turn): Promise<void> {
      // OpenCode can say more than once that a session is idle.
      turns.delete(conversation);
      const { continueWith: text } = await ask(
        hasFailed
          ? { conversation, kind: "interrupted" }
          : { conversation, kind: "turn_end", text: lastMessage },
      );
      if (!text) return;
      const body = { ...choice, parts: [{ type: "text", text }] };
      const { error } = await client.session
        .promptAsync({ path: { id: conversation }, body })
        .catch((error) => ({ error }));
      // Otherwise the task would stay claimed, with nobody at work on it.
      if (error) await ask({ conversation, kind: "interrupted" });
    }

    return {
      async config({ mcp = {} }: { mcp?: object }) {
        servers = Object.keys(mcp);
      },
      async "chat.message"(
        { sessionID }: InSession,
        { message, parts }: { message: { agent?: string; model?: object }; parts: Parts },
      ) {
        const conversation = await rootOf(sessionID);
        if (conversation !== sessionID) return;
        const { deny } = await ask({
          conversation,
          kind: "prompt",
          text: parts.map(({ text }) => text).join("\n"),
        });
        if (deny) throw new Error(deny);
        turns.set(conversation, { choice: { agent: message.agent, model: message.model } });
      },
      async "tool.execute.before"({ sessionID }: InSession) {
        const conversation = await rootOf(sessionID);
        const { deny, isHeld } = await ask({ conversation, kind: "before_tool" });
        if (!deny) return;
        const turn = turns.get(conversation);
        // The model is told once. If it tries again, the turn is ended before it spends more.
        if (isHeld && turn?.wasHeld) client.session.abort({ path: { id: conversation } }).catch(() => {});
        if (turn) turn.wasHeld = isHeld;
        throw new Error(deny);
      },
      async "tool.execute.after"(
        call: InSession & { tool: string; callID: string; args: unknown },
        result: { output?: string; content?: Parts },
      ) {
        const server = servers.find((name) => call.tool.startsWith(`${name}_`));
        const { advice } = await ask({
          conversation: await rootOf(call.sessionID),
          kind: "after_tool",
          id: call.callID,
          tool: server ? call.tool.slice(server.length + 1) : call.tool,
          server,
          arguments: call.args,
          output: result.output ?? result.content,
        });
        if (advice && result.content) result.content.push({ type: "text", text: advice });
        else if (advice) result.output += `\n\n${advice}`;
      },
      async "experimental.text.complete"({ sessionID }: InSession, { text }: { text: string }) {
        const turn = turns.get(sessionID);
        if (turn) turn.lastMessage = text;
      },
      async event({ event: { type, properties } }: { event: { type: string; properties: InSession } }) {
        const turn = turns.get(properties.sessionID);
        if (turn && type === "session.error") turn.hasFailed = true;
        if (turn && type === "session.idle") await endTurn(properties.sessionID, turn);
      },
    };
  };
}
