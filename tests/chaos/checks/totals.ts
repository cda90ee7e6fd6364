const STEPS_S = [60, 3600, 86_400];

function sums(rows, fields) {
  const totals = new Map();
  for (const row of rows)
    for (const field of fields.sum) {
      const key = `${field} of ${fields.by.map((name) => row[name]).join(", ")}`;
      totals.set(key, (totals.get(key) ?? 0n) + BigInt(row[field] ?? 0));
    }
  return totals;
}

const atEveryStep = (rows) => STEPS_S.flatMap((stepS) => rows.map((row) => ({ ...row, stepS })));

function spendOf({ project, accounts, day, costNanos: spentNanos }) {
  const periods = ["total", day, day.slice(0, 7)];
  return [
    ...["fleet", `project:${project}`].flatMap((account) => periods.map((period) => ({ account, period }))),
    ...JSON.parse(accounts ?? "[]").map((account) => ({ account, period: "total" })),
  ].map((row) => ({ ...row, spentNanos }));
}

/** For each table of totals: the rows that it sums, the columns that it groups them by, and those that it adds. */
function expectations(ledger) {
  const calls = new Map(ledger.call.map((call) => [call.id, call]));
  const attempts = ledger.attempt.map((attempt) => ({
    ...calls.get(attempt.callId),
    ...attempt,
    attempts: 1,
    answered: !attempt.cause,
    unpriced: attempt.costNanos === null,
  }));
  const billed = attempts.filter(({ day }) => day);
  const crossings = ledger.crossing.map((crossing) => ({
    ...crossing,
    runId: calls.get(crossing.callId)?.runId,
    count: 1,
    [crossing.outcome]: 1,
  }));
  const started = ledger.call.map((call) => ({ ...call, calls: 1, started: 1 }));
  const having = (field, ...lists) => lists.flat().filter((row) => row[field]);
  const traffic = ["attempts", "answered", "unpriced", "costNanos"];
  const byFacet = billed.flatMap((row) => ["model", "agent", "task"].map((facet) => ({ ...row, facet })));
  const endings = having("ending", ledger.lease).map((lease) => ({ ...lease, count: 1 }));
  return {
    spend: [billed.flatMap(spendOf), ["account", "period"], ["spentNanos"]],
    spendRollup: [byFacet, ["facet", "day", "project"], ["attempts", "unpriced", "costNanos"]],
    spender: [byFacet, ["facet", "project"], ["attempts", "unpriced", "costNanos"]],
    trafficRollup: [atEveryStep(attempts), ["stepS", "project", "model"], [...traffic, "outputTokens"]],
    fleetTrafficRollup: [atEveryStep(attempts), ["stepS", "lane"], traffic],
    agentRollup: [having("agent", attempts), ["project", "agent", "lane"], traffic],
    crossingRollup: [
      atEveryStep(crossings),
      ["stepS", "project", "outcome", "cause"],
      ["count", "costNanos"],
    ],
    fleetCrossingRollup: [atEveryStep(crossings), ["stepS", "outcome", "toLane"], ["count", "costNanos"]],
    incident: [crossings, ["project", "outcome", "toModel", "cause"], ["count", "costNanos"]],
    leaseUsage: [having("leaseId", started, attempts), ["leaseId"], ["calls", "unpriced", "costNanos"]],
    runUsage: [having("runId", attempts), ["runId", "model"], traffic],
    runTally: [having("runId", started, crossings), ["runId"], ["started", "crossed", "blocked"]],
    executionRollup: [atEveryStep(endings), ["stepS", "project", "ending"], ["count"]],
  };
}

export function* checkTotals(_, ledger) {
  for (const [table, [rows, by, sum]] of Object.entries(expectations(ledger))) {
    const [stored, counted] = [ledger[table], rows].map((each) => sums(each, { by, sum }));
    for (const key of new Set([...stored.keys(), ...counted.keys()])) {
      const [total, ofRows] = [stored.get(key) ?? 0n, counted.get(key) ?? 0n];
      if (total !== ofRows)
        yield `a total that is not its rows' sum: ${table}'s ${key} is ${total}, not ${ofRows}`;
    }
  }
}
