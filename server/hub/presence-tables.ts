import type { BulkTable } from "@/server/db/bulk";
import type { Row } from "@/server/db/types";

/** What is left out keeps its stored value. */
export interface Sighting
  extends Partial<Pick<Row.Agent, "executor" | "ownLogin" | "isRecovering" | "phase">> {
  project: string;
  name: string;
  createdAt: number;
  lastSeenAt: number;
  lastHeartbeatAt?: number;
  lastCallAt?: number;
  lastClaimAt?: number;
  progressAt?: number;
}

export const AGENTS: BulkTable<Sighting> = {
  name: "Agent",
  columns: {
    project: ["text", "key"],
    name: ["text", "key"],
    createdAt: ["time", "keep"],
    lastSeenAt: ["time", "latest"],
    lastHeartbeatAt: ["time", "latest"],
    lastCallAt: ["time", "latest"],
    lastClaimAt: ["time", "latest"],
    progressAt: ["time", "latest"],
    executor: ["text", "fill"],
    ownLogin: ["boolean", "fill"],
    isRecovering: ["boolean", "fill"],
    phase: ["text", "fill"],
  },
};

export interface Happened extends Pick<Row.Activity, "id" | "project" | "agent" | "kind"> {
  at: number;
  taskId?: string;
  exitCode?: number;
  durationMs?: number;
}

export const ACTIVITIES: BulkTable<Happened> = {
  name: "Activity",
  columns: {
    id: ["text", "key"],
    at: ["time", "keep"],
    project: ["text", "keep"],
    agent: ["text", "keep"],
    taskId: ["text", "keep"],
    kind: ["text", "keep"],
    exitCode: ["int", "keep"],
    durationMs: ["int", "keep"],
  },
};

export type Acknowledged = Omit<Row.Acknowledgement, "at"> & { at: number };

export const ACKNOWLEDGEMENTS: BulkTable<Acknowledged> = {
  name: "Acknowledgement",
  columns: {
    holdId: ["text", "key"],
    project: ["text", "key"],
    agent: ["text", "key"],
    at: ["time", "keep"],
  },
};
