/** One server-sent event. */
export function sseEvent(data: string, name?: string): string {
  const lines = data.includes("\n") ? data.replaceAll("\n", "\ndata: ") : data;
  return name ? `event: ${name}\ndata: ${lines}\n\n` : `data: ${lines}\n\n`;
}

/** An event that is named after its `type`, as those of Messages and Responses are. */
export function typedEvent(event: { type: string; [field: string]: unknown }): string {
  return `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`;
}
