import type { FoundHandoff } from "@/server/hints/find-handoff";

export function toolResult(structuredContent: Record<string, unknown>, isError = false) {
  const content = [{ type: "text" as const, text: JSON.stringify(structuredContent) }];
  return { content, structuredContent, isError };
}

export function handoffView({ id, state, executor, ceiling, agent, attempts, note, result }: FoundHandoff) {
  return { taskId: id, state, executor, ceiling, agent, attempts, note, result };
}
