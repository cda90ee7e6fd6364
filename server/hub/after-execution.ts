import { type Ending, MAX_ATTEMPTS, type TaskState } from "@/common/tasks";

const MINUTE_MS = 60_000;
/** The wait after the first attempt, and after later ones. */
const BACK_OFF_MS = { first: MINUTE_MS, later: 10 * MINUTE_MS };
const OUTAGE_WAIT_MS = MINUTE_MS;
const RETURNS_PER_ATTEMPT = 3;

interface Tally {
  attempts: number;
  returns: number;
}

interface NextStep extends Tally {
  state: TaskState;
  /** Null unless the task backs off. */
  waitMs: number | null;
}

function useAttempt({ attempts }: Tally): NextStep {
  const used = { attempts: attempts + 1, returns: 0 };
  if (used.attempts >= MAX_ATTEMPTS) return { ...used, state: "parked", waitMs: null };
  return { ...used, state: "queued", waitMs: attempts === 0 ? BACK_OFF_MS.first : BACK_OFF_MS.later };
}

/** A task that keeps coming back must not go round, and spend, all night. */
function useReturn(tally: Tally, waitMs: number | null): NextStep {
  const returns = tally.returns + 1;
  return returns < RETURNS_PER_ATTEMPT ? { ...tally, returns, state: "queued", waitMs } : useAttempt(tally);
}

/** What becomes of a task when an execution of it ends. What is not the task's fault uses no attempt. */
export function afterExecution({ attempts, returns }: Tally, ending: Ending, hasSpent = false): NextStep {
  const tally = { attempts, returns };
  switch (ending) {
    case "completed":
      return { attempts: attempts + 1, returns, state: "completed", waitMs: null };
    case "waiting":
    case "cancelled":
      return { ...tally, state: ending, waitMs: null };
    case "held":
    case "revoked":
    case "ceiling_lowered":
    case "out_of_budget":
      return { ...tally, state: "queued", waitMs: null };
    case "outage":
      return hasSpent
        ? useReturn(tally, OUTAGE_WAIT_MS)
        : { ...tally, state: "queued", waitMs: OUTAGE_WAIT_MS };
    case "given_back":
      return useReturn(tally, null);
    case "failed":
    case "expired":
    case "stalled":
      return useAttempt(tally);
  }
}
