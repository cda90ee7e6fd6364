import { countCall, NO_STREAK, noteFinding } from "@/client/hints/streak";
import { describeSuggestion, type Suggestion } from "@/client/hints/suggestion";
import { NO_HINT } from "@/common/hints/hint";
import { hintMeta, SUGGESTED_NEXT } from "@/common/hints/meta";
import { TASKS_EXTENSION } from "@/common/hints/own-tools";
import { findHint, toolId } from "@/common/hints/tools";
import type { HubLink } from "./hub-link";
import { JsonSplice } from "./json-splice";
import { type Request, type Result, readReply, readRequest } from "./messages";
import { answerOwn, type Identity, isOwn, OWN_TOOL_LIST } from "./own-requests";

const WATCHED = new Set(["initialize", "server/discover", "tools/list", "tools/call"]);

export interface RelayOptions extends Identity {
  executor?: string;
  server?: string;
}

interface OpenRequest {
  method: string;
  tool: string;
  suggestion?: Suggestion;
}

/** Decides what becomes of each line. It may throw at one that it cannot read, which then passes unchanged. */
export class Relay {
  private readonly awaited = new Map<string | number, OpenRequest>();
  private streak = NO_STREAK;
  /** Advice whose own reply was an error or not yet a result. The next result carries it. */
  private owed?: Suggestion;
  private server?: string;

  constructor(
    private readonly hub: HubLink,
    private readonly options: RelayOptions,
    private readonly toClient: (line: string) => void,
  ) {
    this.server = options.server;
  }

  /** Whether the line is for the wrapped server. */
  async fromClient(text: string): Promise<boolean> {
    const request = readRequest(text);
    const { id, method, params } = request;
    if (method === "notifications/cancelled") this.awaited.delete(params.requestId ?? "");
    if (id === undefined) return true;
    if (method === "tools/list" && !params.cursor) await this.hub.refresh();
    if (method === "tools/call") await this.hub.started;
    const suggestion = method === "tools/call" ? this.count(request) : undefined;
    if (isOwn(request)) {
      const head = `{"jsonrpc":"2.0","id":${new JsonSplice(text).source(["id"])},`;
      void answerOwn(request, this.options).then((reply) =>
        this.toClient(`${head}${JSON.stringify(reply).slice(1)}\n`),
      );
      return false;
    }
    if (WATCHED.has(method)) this.awaited.set(id, { method, tool: params.name ?? "", suggestion });
    return true;
  }

  /** The line with its hints, or nothing to leave it as it is. */
  fromServer(text: string): string | undefined {
    if (this.awaited.size === 0) return undefined;
    const { id, result } = readReply(text);
    const asked = this.awaited.get(id);
    this.awaited.delete(id);
    this.owed = asked?.suggestion ?? this.owed;
    if (!asked || !result || (result.resultType ?? "complete") !== "complete") return undefined;
    this.server ??= (result.serverInfo ?? result._meta?.["io.modelcontextprotocol/serverInfo"])?.name;
    if (asked.method === "tools/call") return this.hintResult(text, asked.tool, result);
    if (asked.method === "tools/list") return this.hintList(text, result);
    if (asked.method !== "server/discover" || !result.capabilities?.tools) return undefined;
    const splice = new JsonSplice(text);
    splice.addMembers(["result", "capabilities", "extensions"], { [TASKS_EXTENSION]: {} });
    return splice.toString();
  }

  private count({ params }: Request): Suggestion | undefined {
    // The same call again, with the input that the server asked for.
    if (params.inputResponses || params.requestState) return undefined;
    const { hints } = this.hub;
    const call = { tool: params.name ?? "", server: this.server, arguments: params.arguments };
    const step = countCall(this.streak, call, {
      ...hints,
      executor: hints.executor ?? this.options.executor ?? null,
    });
    this.streak = step.streak;
    this.hub.count(step.use);
    return step.suggestion;
  }

  private metaOf(tool: string): Record<string, unknown> {
    return hintMeta(findHint(this.hub.hints, toolId(tool, this.server)) ?? NO_HINT);
  }

  private hintList(text: string, { tools = [], nextCursor }: Result): string {
    const splice = new JsonSplice(text);
    for (const [index, { name }] of tools.entries())
      splice.addMembers(["result", "tools", index, "_meta"], this.metaOf(name));
    const own = OWN_TOOL_LIST.filter(({ name }) => !tools.some((tool) => tool.name === name));
    if (!nextCursor) splice.addItems(["result", "tools"], own);
    this.hub.count({
      tools: tools.map(({ name }) => ({ id: toolId(name, this.server), calls: 0 })),
      advice: [],
    });
    return splice.toString();
  }

  private hintResult(text: string, tool: string, { content, isError }: Result): string | undefined {
    const finding = content?.find((block) => block.text)?.text;
    if (finding && !isError) this.streak = noteFinding(this.streak, tool, finding);
    const suggestion = this.owed;
    this.owed = undefined;
    const meta = { ...this.metaOf(tool), ...(suggestion && { [SUGGESTED_NEXT]: suggestion }) };
    if (Object.keys(meta).length === 0) return undefined;
    const splice = new JsonSplice(text);
    splice.addMembers(["result", "_meta"], meta);
    if (suggestion)
      splice.addItems(["result", "content"], [{ type: "text", text: describeSuggestion(suggestion) }]);
    return splice.toString();
  }
}
