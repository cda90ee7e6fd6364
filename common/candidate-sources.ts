/** How a model came to be in a route. */
export const CANDIDATE_SOURCES = {
  request_pin: "the request's pin",
  agent_pin: "the agent's pin",
  project_pin: "the project's pin",
  chain: "the chain",
  backup_chain: "the backup chain",
  request: "the request",
} as const;
export type CandidateSource = keyof typeof CANDIDATE_SOURCES;
