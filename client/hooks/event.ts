/** What a harness reports, in terms that all five share. Its text and arguments stay on this machine. */
export type HookEvent = { conversation: string } & (
  | { kind: "prompt"; text?: string }
  | { kind: "before_tool" }
  | AfterTool
  | { kind: "message"; text?: string }
  | TurnEnd
  | { kind: "interrupted" }
  | { kind: "closed" }
);

export interface AfterTool {
  kind: "after_tool";
  id?: string;
  tool: string;
  /** Set for an MCP server's tool. */
  server?: string;
  arguments?: unknown;
  output?: unknown;
}

export interface TurnEnd {
  kind: "turn_end";
  /** The same only for an event that is sent twice. */
  id?: string;
  /** How often the turn has been continued already, where the harness says. */
  continuations?: number;
  /** The model's last message. */
  text?: string;
}

/** An empty answer allows. */
export interface Answer {
  /** Why the prompt or tool call must not go ahead. */
  deny?: string;
  /** The denial is a hold's, so the model has nothing to gain from another try. */
  isHeld?: boolean;
  /** What the model is to do instead of ending its turn. */
  continueWith?: string;
  /** For the model to read. */
  advice?: string;
  /** For the person to read. */
  notice?: string;
}

export interface Adapter {
  /** How often in a row the harness lets a hook continue a turn. */
  maxContinuations: number;
  /** Undefined for an event that is of no interest. */
  read(payload: object): HookEvent | undefined;
  /** The JSON to print. Nothing is printed if it is empty. */
  write(answer: Answer, event: HookEvent, payload: object): object;
}
