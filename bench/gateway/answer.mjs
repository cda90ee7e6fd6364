/** The last word of every answer. A reply without it was cut short. */
export const END_OF_ANSWER = "THE-END";
export const STREAM_EVENTS = 100;
/** Between two events of the paced stream. */
export const PACE_MS = 10;
