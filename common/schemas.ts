import { z } from "zod";
import { LANES, parseLane } from "./lanes";
import { readTypedUsd, toUsd } from "./money";

/** A lane as people type it: `Free` and ` free ` mean free. */
export const laneSchema = z.string().transform((text, context) => {
  const lane = parseLane(text);
  if (lane) return lane;
  context.addIssue({
    code: "custom",
    message: `"${text.slice(0, 40)}" is not a lane. Use local, free or paid.`,
  });
  return z.NEVER;
});

/** A lane in an output. */
export const laneOut = z.enum(LANES);

/** A time in an output, as ISO 8601. */
export const timeOut = z.date().transform((time) => time.toISOString());

/** Nano-dollars in an output, as a decimal string of US dollars. */
export const nanosOut = z.bigint().transform(toUsd);

export const timeZoneSchema = z.string().transform((text, context) => {
  try {
    return new Intl.DateTimeFormat("en", { timeZone: text.trim() }).resolvedOptions().timeZone;
  } catch {
    const message = `"${text.slice(0, 40)}" is not a time zone. Use a name such as Europe/Berlin, or UTC.`;
    context.addIssue({ code: "custom", message });
    return z.NEVER;
  }
});

/** One line of a person's own text, in any script. PostgreSQL stores neither NUL nor half a surrogate pair. */
export function lineSchema(what: string, maxLength: number) {
  return z
    .string()
    .trim()
    .min(1, `${what} cannot be empty.`)
    .max(maxLength, `${what} can have at most ${maxLength} characters.`)
    .regex(/^[^\p{Cc}\p{Cs}]*$/u, `${what} cannot hold line breaks or control characters.`);
}

export const projectNameSchema = lineSchema("A project's name", 80);
export const agentNameSchema = lineSchema("An agent's name", 120);
export const executorNameSchema = z
  .string()
  .trim()
  .regex(/^\w[\w.-]{0,63}$/, "An executor's name has up to 64 letters, digits, dots, dashes or underscores.");

/** The id of a stored row, or a cursor. */
export const idSchema = z.string().regex(/^[\w-]{1,64}$/, "This is not an id.");

/** What a list that pages by cursor takes, beside its filters. */
export const pageShape = { cursor: idSchema.nullish(), limit: z.int().min(1).max(200).default(50) };

export function pageOut<Item extends z.ZodType>(item: Item) {
  return z.object({ items: z.array(item), nextCursor: z.string().nullable() });
}

/** An amount as people type it, such as `$1,000.50`, in nano-dollars. One that could be read in two ways is asked about. */
export function usdSchema(what: string) {
  return z
    .union([z.string(), z.number()], `${what} needs an amount of US dollars.`)
    .transform((given, context) => {
      const { text, isAmbiguous, nanos } = readTypedUsd(given);
      if (nanos !== undefined) return nanos;
      const message = isAmbiguous
        ? `${what} of "${text}" can be read in two ways. Did you mean ${text.replaceAll(".", "").replace(",", ".")} or ${text.replace(",", "")}?`
        : `${what} must be US dollars, zero or more, such as 25 or 1,000.50, not "${text.slice(0, 40)}".`;
      context.addIssue({ code: "custom", message });
      return z.NEVER;
    });
}
