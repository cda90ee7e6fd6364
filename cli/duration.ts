import { InvalidArgumentError } from "commander";
import parse from "parse-duration";

const PARTS = /^(?:\s*\d+(?:\.\d+)?\s*[a-z]+)+\s*$/;

/** A parser for an option that takes a length of time, such as `2h` or `1h30m`. It gives seconds. */
export function durationS(text: string): number {
  if (/^\s*[\d.]+\s*$/.test(text))
    throw new InvalidArgumentError(`Add a unit: ${text.trim()}s, ${text.trim()}m or ${text.trim()}h.`);
  // The library skips what it cannot read, which would turn "1 dya 2h" into two hours.
  const lower = text.toLowerCase();
  const isWhole = PARTS.test(lower) && lower.match(/[a-z]+/g)?.every((unit) => parse(`1${unit}`));
  const seconds = isWhole ? parse(lower, "s") : null;
  if (!seconds)
    throw new InvalidArgumentError("It takes a length of time above zero, such as 90s, 1h30m or 2d.");
  return seconds;
}
