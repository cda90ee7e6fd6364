/** A call that has been made, as a briefing cites it. */
export interface CitedCall {
  tool: string;
  /** JSON, cut short when it is long. */
  arguments: string;
  /** The start of what it answered. */
  finding?: string;
}

/** The arguments of `lanekeeper_delegate`, and the input of the task that it makes. */
export interface Briefing {
  /** Sending a briefing again under its id makes no second task. */
  handoffId?: string;
  /** Without one, any agent of the project may take the work. */
  executor?: string;
  objective: string;
  reason?: string;
  lastCall?: CitedCall;
  analysis?: CitedCall[];
  doneWhen?: string;
}
