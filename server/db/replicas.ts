/** A replica that has not shown itself for this long is taken for dead. One that is cut off stops serving far sooner. */
export const REPLICA_DEAD_AFTER_MS = 15_000;
