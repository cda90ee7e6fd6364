import type { Adapter } from "@/client/hooks/event";
import { codex } from "./codex";

const DEFAULT_CAP = 8;

export const claudeCode: Adapter = {
  maxContinuations: Number(process.env.CLAUDE_CODE_STOP_HOOK_BLOCK_CAP) || DEFAULT_CAP,
  read: codex.read,

  write(answer, event, payload) {
    const reply = codex.write(answer, event, payload);
    // A denial alone sends the model round again, at a cost. Codex takes this field for a failure, and runs the tool.
    return answer.isHeld && event.kind === "before_tool"
      ? { ...reply, continue: false, stopReason: answer.deny }
      : reply;
  },
};
