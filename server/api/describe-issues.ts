import type { ZodError } from "zod";

export function describeIssues({ issues }: ZodError): string {
  // Our own messages are sentences that name their subject. Zod's need the field's name in front.
  const sentences = issues.map(({ path, message }) =>
    /[.?]$/.test(message) ? message : `${path.join(".") || "input"}: ${message}.`,
  );
  return [...new Set(sentences)].slice(0, 5).join(" ");
}
