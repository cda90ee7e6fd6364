import { z } from "zod";
import { parseUsd, toUsd } from "@/common/money";

const MAX_QUOTED_LENGTH = 80;

export function quote(value: unknown): string {
  if (typeof value === "object" && value !== null) return Array.isArray(value) ? "a list" : "a mapping";
  return JSON.stringify(String(value).slice(0, MAX_QUOTED_LENGTH));
}

/** One value as a file or a form spells it. `read` gets its trimmed text, and gives `undefined` to refuse it. */
export function scalar<T>(rule: string, read: (text: string) => T | undefined) {
  return z.custom<string | number | boolean>().transform((given, context) => {
    const value = typeof given === "object" ? undefined : read(String(given).trim());
    if (value !== undefined) return value;
    context.addIssue({ code: "custom", message: `${rule}, not ${quote(given)}.` });
    return z.NEVER;
  });
}

export function oneOf<Word extends string>(what: string, words: readonly Word[]) {
  return scalar(`${what} must be ${words.slice(0, -1).join(", ")} or ${words.at(-1)}`, (text) =>
    words.find((word) => word === text.toLowerCase()),
  );
}

export function flag(what: string) {
  return scalar(`${what} must be true or false`, (text) => z.stringbool().safeParse(text).data);
}

export function count(what: string, min = 1, max = 1_000_000_000) {
  return scalar(`${what} must be a whole number from ${min} to ${max}`, (text) => {
    const digits = /^(\d+|\d{1,3}(?:[,_ ]\d{3})+)(?:\.0)?$/.exec(text)?.[1];
    const value = Number(digits?.replace(/\D/g, ""));
    return value >= min && value <= max ? value : undefined;
  });
}

export function seconds(what: string, min: number) {
  const max = 86_400;
  return scalar(`${what} must be a number of seconds from ${min} to ${max}`, (text) => {
    const value = text ? Number(text) : Number.NaN;
    return value >= min && value <= max ? value : undefined;
  });
}

export function price(what: string) {
  return scalar(`${what} must be US dollars per million tokens, zero or more, such as 1.25`, (text) => {
    const nanos = parseUsd(text.replace(/^\$/, ""));
    return nanos === undefined ? undefined : toUsd(nanos);
  });
}

const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const DATE_SPELLINGS = [
  /^(?<year>\d{4})[-/.](?<month>\d\d?)[-/.](?<date>\d\d?)(?:[T ]\d.*)?$/,
  /^(?<date>\d\d?)[ -](?<month>[a-z]{3})[a-z]*[ -](?<year>\d{4})$/i,
  /^(?<month>[a-z]{3})[a-z]* (?<date>\d\d?),? (?<year>\d{4})$/i,
];

/** Year first, or with the month's name: 01/02/2027 is January to some and February to others. */
export function day(what: string) {
  return scalar(`${what} must be a date written year first, such as 2027-01-31`, (text) => {
    const {
      year,
      month = "",
      date = "",
    } = DATE_SPELLINGS.map((form) => form.exec(text)?.groups).find(Boolean) ?? {};
    const monthNumber = String(Number(month) || MONTHS.indexOf(month.toLowerCase()) + 1);
    return z.iso.date().safeParse(`${year}-${monthNumber.padStart(2, "0")}-${date.padStart(2, "0")}`).data;
  });
}

/** A list in which nothing comes twice. */
export function setOf<Item extends z.ZodType<string>>(what: string, item: Item, max: number) {
  return z
    .array(item, `${what} must be a list.`)
    .max(max, `${what} can number at most ${max}.`)
    .superRefine((items, context) => {
      const seen = new Set<string>();
      for (const [index, value] of items.entries()) {
        if (seen.has(value))
          context.addIssue({ code: "custom", path: [index], message: `${quote(value)} is listed twice.` });
        seen.add(value);
      }
    });
}
