/** Ids travel in response headers, so they are printable ASCII without spaces. */
const MODEL_ID = /^([\w.-]{1,64}):([!-~]{1,200})$/;

/** Splits `provider:name` at its first colon; the name may hold more. Undefined when it is not an id. */
export function splitModelId(id: string): { provider: string; name: string } | undefined {
  const [, provider, name] = MODEL_ID.exec(id) ?? [];
  return provider && name ? { provider, name } : undefined;
}
