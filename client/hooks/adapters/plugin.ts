import type { Adapter, AfterTool, HookEvent, TurnEnd } from "@/client/hooks/event";
import { Problem } from "@/common/errors";
import { numberOf, textOf } from "./payload";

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
  read(payload: Partial<Record<keyof AfterTool | keyof TurnEnd | "conversation", unknown>>) {
    const kind = KINDS.find((known) => known === payload.kind);
    const { conversation, arguments: given, output } = payload;
    if (!kind || typeof conversation !== "string")
      throw new Problem(
        "invalid",
        `This harness's event needs a conversation, and a kind: ${KINDS.join(", ")}.`,
      );
    const [id, text, server, tool = ""] = [payload.id, payload.text, payload.server, payload.tool].map(
      textOf,
    );
    const continuations = numberOf(payload.continuations);
    return { kind, conversation, id, text, server, tool, arguments: given, output, continuations };
  },
  // Never empty, so that the module need not wait for the process to end.
  write: (answer, { kind }) => ({ kind, ...answer }),
};
