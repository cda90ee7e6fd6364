import { Prisma } from "@/server/db/generated/sqlite/client";
import { checkChanges } from "./changes";
import { checkMoney } from "./money";
import { checkSent } from "./sent";
import { checkTasks } from "./tasks";
import { checkTotals } from "./totals";

const CHECKS = [checkSent, checkMoney, checkTotals, checkTasks, checkChanges];

/** Reads every table of a site that has stopped, and returns the violations. */
export async function judge({ journal, openLedger }) {
  const prisma = await openLedger();
  const ledger = {};
  for (const model of Object.keys(Prisma.ModelName)) {
    const table = model[0].toLowerCase() + model.slice(1);
    ledger[table] = await prisma[table].findMany();
  }
  return [...journal.violations, ...CHECKS.flatMap((check) => [...check(journal, ledger)])];
}
