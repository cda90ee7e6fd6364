// The entry point of `lanekeeper/client`.
export { type Continuation, continueAfter, FRESH_START, type IterationOutcome } from "./continuation";
export { endAs, type Handler, Stopped, type TaskContext } from "./handler";
export { HubClient, type HubOptions } from "./hub-client";
export { HubError } from "./hub-error";
export type * from "./hub-types";
export { type WorkOptions, work } from "./work";
