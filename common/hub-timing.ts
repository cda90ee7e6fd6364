/** How often an agent heartbeats. */
export const HEARTBEAT_MS = 5000;

/** How long a lease lasts after its claim or its latest renewal. */
export const LEASE_MS = 60_000;
