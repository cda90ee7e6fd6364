import { Problem } from "@/common/errors";
import { isDearer, type Lane } from "@/common/lanes";
import { MODEL_TESTS } from "@/common/model-tests";
import { type Actor, authorize } from "@/server/access/actor";
import { change } from "@/server/access/change";
import type { Core } from "@/server/access/core";
import type { Tx } from "@/server/db/types";
import { type Funding, writeBudget } from "./set-budget";
import { staleEdit } from "./stale-edit";

const KIND = { action: "project.set", permission: "ceilings:tighten", topic: "projects" } as const;

interface ProjectSetting extends Funding {
  name: string;
  ceiling: Lane;
  /** The ceiling that the author saw, or null for a project that they mean to create. */
  expected?: Lane | null;
}

/** Otherwise `Docs`, typed to tighten `docs`, would make a second project and leave the first one spending. */
async function refuseNamesake(tx: Tx, name: string): Promise<void> {
  if (name === MODEL_TESTS)
    throw new Problem("invalid", `The name "${name}" is reserved for tests of models.`);
  const fold = (text: string) => text.normalize("NFKC").toLowerCase();
  const namesake = (await tx.project.findMany()).find((other) => fold(other.name) === fold(name));
  if (namesake)
    throw new Problem(
      "conflict",
      `A project named "${namesake.name}" exists. Use that spelling, or another name.`,
    );
}

/** Sets a project's ceiling and budget together, creating the project if it is missing. */
export function setProject(core: Core, actor: Actor, setting: ProjectSetting) {
  const { name, ceiling, expected, budget, expectedBudget } = setting;
  return change(core, actor, KIND, async (tx, now) => {
    const previous = (await tx.project.findUnique({ where: { name } }))?.ceiling ?? null;
    if (previous && expected === null) throw new Problem("conflict", `A project named "${name}" exists.`);
    const budgetAudit = await writeBudget(tx, actor, { project: name, budget, expected: expectedBudget });
    const result = { name, ceiling, previous, isBudgetChanged: budgetAudit.length > 0 };
    if (previous === ceiling) return { result, audit: budgetAudit };
    if (previous && expected && previous !== expected)
      throw await staleEdit(
        tx,
        KIND.action,
        name,
        `changed the ceiling of "${name}" from ${expected} to ${previous}`,
      );
    if (!previous || isDearer(ceiling, previous)) authorize(actor, "policy:manage");
    if (!previous) await refuseNamesake(tx, name);

    await tx.project.upsert({
      where: { name },
      create: { name, ceiling, createdAt: now },
      update: { ceiling },
    });
    return {
      result,
      audit: [
        { subject: name, before: previous && { ceiling: previous }, after: { ceiling } },
        ...budgetAudit,
      ],
    };
  });
}
