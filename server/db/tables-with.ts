import { Prisma } from "./generated/sqlite/browser";

export function tablesWith(column: string): Prisma.ModelName[] {
  return Object.values(Prisma.ModelName).filter((table) => column in Prisma[`${table}ScalarFieldEnum`]);
}
