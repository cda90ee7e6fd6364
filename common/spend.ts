export const SPEND_GROUPS = ["project", "model", "provider", "lane", "agent", "task", "day"] as const;
export type SpendGroup = (typeof SPEND_GROUPS)[number];

/** In days, today included. */
export const SPEND_RANGES = [7, 30, 90, 365] as const;
