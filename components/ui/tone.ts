/** `danger` is only for what needs a person; `warn` is for what deserves a look. */
export type Tone = "neutral" | "accent" | "ok" | "warn" | "danger";

export const TONE_TEXT: Record<Tone, string> = {
  neutral: "text-muted",
  accent: "text-accent",
  ok: "text-ok",
  warn: "text-warn",
  danger: "text-danger",
};

export const TONE_WASH: Record<Tone, string> = {
  neutral: "border-line bg-subtle",
  accent: "border-accent/20 bg-accent-wash",
  ok: "border-ok/20 bg-ok-wash",
  warn: "border-warn/20 bg-warn-wash",
  danger: "border-danger/20 bg-danger-wash",
};
