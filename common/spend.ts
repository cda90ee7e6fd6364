export const SPEND_GROUPS = ["project", "model", "provider", "lane", "agent", "task", "day"] as const;
export type SpendGroup = (typeof SPEND_GROUPS)[number];

/** The ranges that are kept summed, in days up to and including today. */
export const SPEND_RANGES = [7, 30, 90, 365] as const;

/** The longest range of a report. */
export const MAX_SPEND_DAYS = 366;
