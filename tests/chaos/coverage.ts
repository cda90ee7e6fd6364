const ceilings = (...levels) => levels.map((level) => `refusals by a ${level}'s ceiling`);

/** What a site's outages must have brought about. They go on until they have. */
export const SUFFERED = {
  PostgreSQL: [
    "restarts of PostgreSQL",
    "reset links",
    "silent links",
    "replies to a commit lost",
    "refusals after a cut from the database",
  ],
  SQLite: ["paid calls on a full disk", "paid calls on a full disk, then a kill"],
};

/** What the traffic must have come to. It goes on until it has. */
export function wanted({ servers }) {
  return [
    ...["local", "free", "paid"].map((lane) => `${lane} requests`),
    ...["chat", "messages", "responses", "embeddings"].map((wire) => `answers on the ${wire} wire`),
    "crossings to free",
    "crossings to paid",
    "whole streams",
    "aborted streams",
    ...ceilings("project", "key", "header", "task", "run"),
    ...(servers.some(({ ceiling }) => ceiling) ? ceilings("server") : []),
    ...["project", "task", "run"].map((owner) => `refusals by a ${owner}'s budget`),
    ...["a hold", "a lowered ceiling", "a revoked key", "a lease's end"].map(
      (ban) => `refusals after ${ban}`,
    ),
    "acknowledged hold.release",
    "executions",
    "rival finishes",
    "finishes refused to a lost lease",
  ];
}

/** What is known only at the end. */
export const FOUND = ["servers killed", "workers killed", "orphaned attempts", "completed tasks"];

export function missing({ journal }, list) {
  return list.filter((what) => !journal.counts[what]);
}
