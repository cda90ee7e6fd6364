/** Anything shorter may be a placeholder such as `x`, which must not be cut out of every word that holds it. */
const MIN_DISTINCTIVE_LENGTH = 8;

/** JSON encoders and URLs differ in which signs they escape, and an error inside an error is escaped twice. */
function anySpelling(sign: string): string {
  const hex = sign.charCodeAt(0).toString(16).padStart(4, "0");
  return `(?:\\\\{0,3}\\u${hex}|\\\\{1,2}u${hex}|%${hex.slice(2)})`;
}

/** A provider's error goes to the client, and may quote the provider's credential. */
export function redact(text: string, credential: string): string {
  const pattern = credential.replace(/[^a-z\d]/gi, anySpelling);
  const isDistinctive = credential.length >= MIN_DISTINCTIVE_LENGTH;
  return text.replace(new RegExp(isDistinctive ? pattern : `(?<!\\w)${pattern}(?!\\w)`, "gi"), "[redacted]");
}
