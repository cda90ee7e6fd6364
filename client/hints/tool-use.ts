import { MAX_REPORTED, TOOL_ID, type ToolUse } from "@/common/hints/tools";

export const NO_USE: ToolUse = { tools: [], advice: [] };

export function isEmpty({ tools, advice }: ToolUse): boolean {
  return tools.length + advice.length === 0;
}

function merged<Row>(rows: Row[], keyOf: (row: Row) => string, add: (sum: Row, row: Row) => Row): Row[] {
  const sums = new Map<string, Row>();
  for (const row of rows) {
    const sum = sums.get(keyOf(row));
    sums.set(keyOf(row), sum ? add(sum, row) : row);
  }
  return [...sums.values()].slice(0, MAX_REPORTED);
}

/** Two reports as one that the hub accepts: a name that it would refuse is left out. */
export function addUse(earlier: ToolUse, later: ToolUse): ToolUse {
  return {
    tools: merged(
      [...earlier.tools, ...later.tools.filter(({ id }) => TOOL_ID.test(id))],
      ({ id }) => id,
      (sum, { calls }) => ({ ...sum, calls: sum.calls + calls }),
    ),
    advice: merged(
      [...earlier.advice, ...later.advice],
      ({ executor, outcome }) => `${outcome} ${executor ?? ""}`,
      (sum, { count }) => ({ ...sum, count: sum.count + count }),
    ),
  };
}
