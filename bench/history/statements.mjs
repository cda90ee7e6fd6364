// Every table is filled from `burst`, crossed with a small table of what one burst holds.
import { PAID_NANOS } from "./fleet.mjs";

const DAY_MS = 86_400_000;
const YEAR_MS = 365 * DAY_MS;
const MINUTES_KEPT_MS = DAY_MS;
const model = (lane) => `${lane} || ':m' || b.variant`;
const costOf = (lane) => `CASE WHEN ${lane} = 'paid' THEN ${PAID_NANOS} ELSE 0 END`;
const floor = (stepS) => `b.ms - b.ms % ${stepS * 1000}`;

/** `columns` maps each column to its expression. */
function insert(table, columns, from) {
  const names = Object.keys(columns).map((name) => `"${name}"`);
  return `INSERT INTO "${table}" (${names}) SELECT ${Object.values(columns)} FROM ${from}`;
}

function sum(table, keys, sums, from) {
  const positions = Object.keys(keys).map((_, index) => index + 1);
  return insert(table, { ...keys, ...sums }, `${from} GROUP BY ${positions} ORDER BY ${positions}`);
}

const same = (...names) => Object.fromEntries(names.map((name) => [name, `"${name}"`]));
const summed = (...names) => Object.fromEntries(names.map((name) => [name, `sum("${name}")`]));
const caller = { project: "b.project", agent: "b.agent" };
const TOTALS = {
  attempts: "sum(l.attempts)",
  answered: "sum(l.answered)",
  unpriced: 0,
  costNanos: `sum(l.attempts * ${costOf("l.lane")})`,
};

function ledger(time) {
  const inOrder = (pattern) => `burst b CROSS JOIN ${pattern} p ORDER BY b.n`;
  const call = {
    id: "b.id || p.slot",
    startedAt: time("b.ms"),
    ...caller,
    taskId: "b.task",
    keyId: "'seeded'",
    replica: "'seeded'",
    wire: "'chat'",
    requested: "'chain-' || b.variant",
    stream: "true",
    ceiling: "p.ceiling",
    outcome: "p.outcome",
    model: model("p.lane"),
    lane: "p.lane",
    attempts: "p.attempts",
    durationMs: 900,
  };
  const attempt = {
    callId: "b.id || p.slot",
    number: "p.number",
    model: model("p.lane"),
    lane: "p.lane",
    offsetMs: 0,
    durationMs: 400,
    cause: "CASE WHEN p.answered = 0 THEN b.cause END",
    inputTokens: "p.answered * 1000",
    outputTokens: "p.answered * 100",
    costNanos: costOf("p.lane"),
  };
  const crossing = {
    id: "b.id || p.slot",
    at: time("b.ms"),
    callId: "b.id || p.slot",
    outcome: "p.outcome",
    fromModel: model("p.source"),
    fromLane: "p.source",
    toModel: model("p.target"),
    toLane: "p.target",
    cause: "b.cause",
    ceiling: "p.ceiling",
    ...caller,
    taskId: "b.task",
    revision: 1,
    costNanos: "p.cost",
  };
  return [
    insert("Call", call, inOrder("burst_call")),
    insert("Attempt", attempt, inOrder("burst_attempt")),
    insert("Crossing", crossing, inOrder("burst_crossing")),
  ];
}

const BY_LANE = "burst b CROSS JOIN burst_lane l";
const BY_CROSSING = "burst b CROSS JOIN burst_crossing p";
const MOVE = { outcome: "p.outcome", fromLane: "p.source", toLane: "p.target", cause: "b.cause" };
const MOVED = { count: "count(*)", costNanos: "COALESCE(sum(p.cost), 0)" };

function rollups(time, endMs) {
  const tokens = { inputTokens: "sum(l.answered * 1000)", outputTokens: "sum(l.answered * 100)" };
  const stepped = [60, 3600, 86_400].flatMap((stepS) => {
    const keys = { stepS, start: time(floor(stepS)), project: "b.project" };
    const kept = stepS === 60 ? `b.ms > ${endMs - MINUTES_KEPT_MS}` : "true";
    return [
      sum(
        "TrafficRollup",
        { ...keys, model: model("l.lane"), lane: "l.lane" },
        { ...TOTALS, ...tokens },
        `${BY_LANE} WHERE ${kept}`,
      ),
      sum("CrossingRollup", { ...keys, ...MOVE }, MOVED, `${BY_CROSSING} WHERE ${kept}`),
      sum(
        "ExecutionRollup",
        { ...keys, ending: "b.ending" },
        { count: "count(*)" },
        `burst_task b WHERE b.ending IS NOT NULL AND ${kept}`,
      ),
    ];
  });
  return [
    ...stepped,
    sum(
      "FleetTrafficRollup",
      same("stepS", "start", "lane"),
      summed(...Object.keys(TOTALS)),
      '"TrafficRollup"',
    ),
    sum(
      "FleetCrossingRollup",
      same("stepS", "start", ...Object.keys(MOVE)),
      summed("count", "costNanos"),
      '"CrossingRollup"',
    ),
    sum("AgentRollup", { ...caller, start: time(floor(3600)), lane: "l.lane" }, TOTALS, BY_LANE),
    sum(
      "Incident",
      { project: "b.project", ...MOVE, fromModel: model("p.source"), toModel: model("p.target") },
      {
        ...MOVED,
        id: "min(b.id || p.slot)",
        unpriced: 0,
        firstAt: time("min(b.ms)"),
        lastCrossingId: "max(b.id || p.slot)",
        openingId: "CASE WHEN min(b.n) % 3 = 0 THEN min(b.id || p.slot) END",
      },
      BY_CROSSING,
    ),
  ];
}

function spend(hashOf) {
  const { answered, ...billed } = TOTALS;
  const facets = { model: model("l.lane"), agent: "b.agent", task: "COALESCE(b.task, '')" };
  const booked = `(SELECT day, project, agent, variant, task FROM burst UNION ALL
    SELECT earlier, project, agent, variant, '0' || task FROM burst WHERE earlier IS NOT NULL) b`;
  const amounts = Object.keys(billed);
  const byFacet = Object.entries(facets).map(
    ([facet, name]) => `SELECT '${facet}' AS facet, b.day, b.project, ${name} AS name, l.lane,
      ${amounts.map((amount) => `${billed[amount]} AS "${amount}"`)}
      FROM ${booked} CROSS JOIN burst_lane l WHERE l.lane = 'paid' GROUP BY 2, 3, 4, 5`,
  );
  const before = (amount) =>
    `sum("${amount}") OVER (PARTITION BY facet, project, name ORDER BY day) - "${amount}"`;
  return [
    insert(
      "SpendRollup",
      {
        ...same("facet", "day", "project", "name", "lane", ...amounts),
        spenderId: hashOf("facet || '\n' || project || '\n' || name"),
        ...Object.fromEntries(amounts.map((amount) => [`${amount}Before`, before(amount)])),
      },
      `(${byFacet.join(" UNION ALL ")}) r ORDER BY day`,
    ),
    insert(
      "Spender",
      {
        id: '"spenderId"',
        ...same("facet", "project", "name"),
        firstDay: "min(day)",
        lastDay: "max(day)",
        ...summed(...amounts),
      },
      '"SpendRollup" GROUP BY 1, 2, 3, 4 ORDER BY 5',
    ),
    ...["'fleet'", "'project:' || project"].flatMap((account) =>
      ["day", "substr(day, 1, 7)", "'total'"].map((period) =>
        sum(
          "Spend",
          { account, period },
          { spentNanos: 'sum("costNanos")', reservedNanos: 0 },
          `"SpendRollup" WHERE facet = 'model'`,
        ),
      ),
    ),
  ];
}

function hub(time, endMs) {
  // A time ahead keeps agents online and leases live for as long as the data is reused.
  const ahead = time(endMs + YEAR_MS);
  const created = time("b.ms");
  const seen = `CASE WHEN n % 5 = 0 THEN ${ahead} ELSE ${time(endMs - 3_600_000)} END`;
  const run = { project: "b.project", agent: "b.agent", taskId: "b.task" };
  const claimed = "burst_task b WHERE b.state <> 'queued'";
  const task = {
    id: "b.task",
    project: "b.project",
    title: "'Summarise report ' || b.n",
    queue: "b.project || '\n\npaid'",
    state: "b.state",
    isReady: "b.state = 'queued'",
    ending: "b.ending",
    createdAt: created,
    createdBy: "'Seed'",
    updatedAt: created,
  };
  const lease = {
    id: "b.task",
    hash: "b.task",
    ...run,
    liveTaskId: "CASE WHEN b.ending IS NULL THEN b.task END",
    keyId: "'seeded'",
    ownLogin: "false",
    claimedAt: created,
    renewedAt: ahead,
    activeAt: ahead,
    ending: "b.ending",
    endedAt: `CASE WHEN b.ending IS NOT NULL THEN ${created} END`,
  };
  const usage = {
    leaseId: "b.task",
    taskId: "b.task",
    calls: 28,
    unpriced: 0,
    costNanos: 2 * PAID_NANOS,
    lastCallAt: created,
  };
  const audit = {
    id: "b.task",
    at: created,
    actorId: "'agents'",
    actor: "b.agent",
    action: "'task.' || b.state",
    subject: "b.task",
  };
  return [
    insert(
      "Agent",
      { ...same("project", "name"), createdAt: time(endMs - YEAR_MS), lastSeenAt: seen, lastClaimAt: seen },
      "seed_agent",
    ),
    insert("Task", task, "burst_task b"),
    insert("Lease", lease, claimed),
    insert("LeaseUsage", usage, claimed),
    insert("Activity", { id: "b.task", at: created, ...run, kind: "'execution_started'" }, claimed),
    insert("AuditEntry", audit, "burst_task b"),
  ];
}

export function statements({ time, hashOf }, { endMs, bursts }) {
  return [
    `CREATE TEMP TABLE burst_lane AS
      SELECT lane, count(*) AS attempts, sum(answered) AS answered FROM burst_attempt GROUP BY lane`,
    `CREATE TEMP TABLE burst_task AS
      SELECT t.*, CASE state WHEN 'completed' THEN 'completed' WHEN 'parked' THEN 'failed' END AS ending FROM (
        SELECT b.*, CASE WHEN n > ${bursts * 0.98} THEN 'queued' WHEN n > ${bursts * 0.975} THEN 'running'
          WHEN n % 101 = 0 THEN 'parked' ELSE 'completed' END AS state
        FROM burst b WHERE task IS NOT NULL) t`,
    ...ledger(time),
    ...rollups(time, endMs),
    ...spend(hashOf),
    ...hub(time, endMs),
  ];
}
