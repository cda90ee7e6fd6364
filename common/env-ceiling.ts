import { Problem } from "./errors";
import { isDearer, type Lane, parseLane } from "./lanes";

export const CEILING_VARIABLES = ["LANEKEEPER_MAX_COST_LANE", "AGENTIC_MAX_COST_LANE"];

export interface EnvCeiling {
  lane: Lane;
  variable: string;
}

/** The ceiling that the environment sets, if any. The lower of the two names wins, and a misspelling is an error. */
export function readEnvCeiling(env: Record<string, string | undefined>): EnvCeiling | undefined {
  let lowest: EnvCeiling | undefined;
  for (const variable of CEILING_VARIABLES) {
    const text = env[variable];
    if (!text) continue;
    const lane = parseLane(text);
    if (!lane)
      throw new Problem(
        "invalid_ceiling",
        `${variable} is "${text}", which is not a lane. Use local, free or paid.`,
      );
    if (!lowest || isDearer(lowest.lane, lane)) lowest = { lane, variable };
  }
  return lowest;
}
