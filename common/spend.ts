export const SPEND_GROUPS = ["project", "model", "provider", "lane", "agent", "task", "day"] as const;
export type SpendGroup = (typeof SPEND_GROUPS)[number];

/** The longest range of a report. */
export const MAX_SPEND_DAYS = 366;
