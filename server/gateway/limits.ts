const MB = 2 ** 20;

export const MAX_BODY_BYTES = 32 * MB;
export const MAX_BODY_DEPTH = 128;
export const MAX_BODY_VALUES = 1_000_000;
export const MAX_BODY_FIELDS = 256;
export const MAX_MODEL_NAME_LENGTH = 300;

/** Of one streamed event. */
export const MAX_EVENT_CHARS = 16 * MB;
/** Of a plain reply, or of a stream that is held back from the client. */
export const MAX_HELD_BYTES = 64 * MB;
/** Of a provider's error. */
export const MAX_ERROR_BYTES = MB;
/** A larger JSON Schema is not applied: the answer need only be valid JSON. */
export const MAX_SCHEMA_CHARS = MB;
