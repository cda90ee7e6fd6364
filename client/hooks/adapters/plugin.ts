import type { Adapter, HookEvent } from "@/client/hooks/event";
import { Problem } from "@/common/errors";

const KINDS: HookEvent["kind"][] = [
  "prompt",
  "before_tool",
  "after_tool",
  "message",
  "turn_end",
  "interrupted",
  "closed",
];

/** OpenCode and Pi load a module, which does the translating: see ../plugins. */
export const plugin: Adapter = {
  maxContinuations: Infinity,
  read(payload: HookEvent) {
    if (KINDS.includes(payload.kind) && typeof payload.conversation === "string") return payload;
    throw new Problem(
      "invalid",
      `This harness's event needs a conversation, and a kind: ${KINDS.join(", ")}.`,
    );
  },
  // Never empty, so that the module need not wait for the process to end.
  write: (answer, { kind }) => ({ kind, ...answer }),
};
