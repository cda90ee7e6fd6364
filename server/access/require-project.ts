import { Problem } from "@/common/errors";
import { didYouMean } from "@/common/near-names";
import type { Row, Tx } from "@/server/db/types";

/** The project of this name, or an error that offers near ones. */
export async function requireProject(tx: Tx, name: string): Promise<Row.Project> {
  const project = await tx.project.findUnique({ where: { name } });
  if (project) return project;
  const known = (await tx.project.findMany()).map((other) => other.name);
  const hint =
    didYouMean(name, known) || ' Create it on the Projects page, or with "lanekeeper project set".';
  throw new Problem("not_found", `No project is named "${name}".${hint}`);
}
