import { LOW_PERCENT } from "@/common/budgets";
import { timeOfId } from "@/server/db/ids";
import type { Tx } from "@/server/db/types";
import type { Shortfall } from "@/server/ledger/records";
import type { Finding } from "./alerts";
import { describeShortfall } from "./budget-findings";
import { dollars } from "./dollars";

/** A task or a run that has a budget of its own. */
interface Job {
  kind: "task" | "run";
  id: string;
  project: string;
  name: string;
  budgetNanos: bigint | null;
}

/** The jobs of a project that were made in one hour share their alerts, so that a batch is no storm. */
function finding({ kind, id, project, name, budgetNanos }: Job, shortfall?: Shortfall): Finding {
  const hour = timeOfId(id).toISOString().slice(0, 13);
  const budget = `its budget of ${dollars(budgetNanos)}`;
  const deed = shortfall
    ? `has run short of ${budget}: ${describeShortfall(shortfall)}`
    : `has passed ${LOW_PERCENT}% of ${budget}`;
  return {
    kind: `${kind}_budget`,
    which: `${shortfall ? "short" : "low"}:${hour}:${project}`,
    project,
    message: `In the project "${project}", the ${kind} "${name}" ${deed}.`,
  };
}

/** Only those under way: one that has ended within its budget needs no warning. */
function findLow(tx: Tx): Promise<Job[]> {
  return tx.$queryRaw<Job[]>`
    SELECT * FROM (
      SELECT 'task' AS kind, t.id, t.project, t.title AS name, t."budgetNanos"
      FROM "Lease" l JOIN "Task" t ON t.id = l."taskId" WHERE l.ending IS NULL
      UNION ALL SELECT 'run', id, project, program, "budgetNanos" FROM "Run" WHERE ending IS NULL
    ) j WHERE "budgetNanos" > 0 AND "budgetNanos" / 100 * ${LOW_PERCENT} <= (
      SELECT "spentNanos" FROM "Spend" WHERE account = j.kind || ':' || j.id AND period = 'total')`;
}

async function readJobs(tx: Tx, accounts: string[]): Promise<Job[]> {
  if (accounts.length === 0) return [];
  const where = { id: { in: accounts.map((account) => account.slice(account.indexOf(":") + 1)) } };
  const select = { id: true, project: true, budgetNanos: true } as const;
  const tasks = await tx.task.findMany({ where, select: { ...select, title: true } });
  const runs = await tx.run.findMany({ where, select: { ...select, program: true } });
  return [
    ...tasks.map(({ title, ...task }) => ({ ...task, kind: "task" as const, name: title })),
    ...runs.map(({ program, ...run }) => ({ ...run, kind: "run" as const, name: program })),
  ];
}

/** `refusals` are by account. They come last, since a newer alert replaces an older. */
export async function findOwnBudgetFindings(
  tx: Tx,
  refusals: ReadonlyMap<string, Shortfall>,
): Promise<Finding[]> {
  const [low, short] = await Promise.all([findLow(tx), readJobs(tx, [...refusals.keys()])]);
  return [
    ...low.map((job) => finding(job)),
    ...short.map((job) => finding(job, refusals.get(`${job.kind}:${job.id}`))),
  ];
}
