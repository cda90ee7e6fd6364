import { appendFileSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Nudge, Task } from "@/client/hub-types";

/** The private folder through which a command and its worker talk during one task. */
export class TaskFiles {
  readonly folder = mkdtempSync(join(tmpdir(), "lanekeeper-task-"));
  readonly variables = {
    LANEKEEPER_TASK_FILE: join(this.folder, "task.json"),
    LANEKEEPER_NUDGE_FILE: join(this.folder, "nudges.jsonl"),
    LANEKEEPER_RESULT_FILE: join(this.folder, "result"),
  };

  constructor(task: Task) {
    writeFileSync(this.variables.LANEKEEPER_TASK_FILE, JSON.stringify(task));
    writeFileSync(this.variables.LANEKEEPER_NUDGE_FILE, "");
  }

  get resultBytes(): number {
    return statSync(this.variables.LANEKEEPER_RESULT_FILE, { throwIfNoEntry: false })?.size ?? 0;
  }

  addNudge(nudge: Nudge): void {
    appendFileSync(this.variables.LANEKEEPER_NUDGE_FILE, `${JSON.stringify(nudge)}\n`);
  }

  /** JSON as its value, and anything else as text. */
  readResult(): unknown {
    if (this.resultBytes === 0) return undefined;
    const text = new TextDecoder().decode(readFileSync(this.variables.LANEKEEPER_RESULT_FILE));
    try {
      return JSON.parse(text);
    } catch {
      return text.trimEnd();
    }
  }

  remove(): void {
    rmSync(this.folder, { recursive: true, force: true });
  }
}
