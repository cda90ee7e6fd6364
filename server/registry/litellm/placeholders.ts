const TEMPLATE = /\{\{[ \t]*([\w.]{1,100})[ \t]*\}\}/g;
const PLACEHOLDER = /⟦([\w.]+)⟧|\$\{(\w{1,100})(?::?-[^}]{0,200})?\}|^\s*\$([A-Z_][A-Z\d_]{0,99})\s*$/;

/** YAML would read a bare `{{NAME}}` as a mapping. The brackets that replace it are plain text anywhere. */
export function maskPlaceholders(text: string): string {
  return text.replace(TEMPLATE, "⟦$1⟧");
}

/** The name in a `{{NAME}}`, `${NAME}` or `$NAME` that no template has filled in. */
export function placeholderIn(value: unknown): string | undefined {
  const match = typeof value === "string" ? PLACEHOLDER.exec(value) : null;
  return match?.[1] ?? match?.[2] ?? match?.[3];
}

/** The variable that a value stands for: LiteLLM's `os.environ/NAME`, or a placeholder. */
export function variableIn(value: unknown): string | undefined {
  return (
    placeholderIn(value) ?? (typeof value === "string" ? /^\s*os\.environ\/(.*)/.exec(value)?.[1] : undefined)
  );
}
