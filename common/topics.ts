/** What an event is about. Each is also the name of the tRPC router whose data it outdates. */
export const TOPICS = [
  "registry",
  "projects",
  "keys",
  "holds",
  "people",
  "tokens",
  "agents",
  "tasks",
  "runs",
  "calls",
  "crossings",
  "alerts",
  "webhooks",
  "hints",
] as const;
export type Topic = (typeof TOPICS)[number];
