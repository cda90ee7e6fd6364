import type { Tx } from "@/server/db/types";

export async function hashPassword(password: string): Promise<string> {
  return (await import("better-auth/crypto")).hashPassword(password);
}

export async function isPasswordOf(tx: Tx, userId: string, password: string): Promise<boolean> {
  const account = await tx.account.findFirst({ where: { userId } });
  const { verifyPassword } = await import("better-auth/crypto");
  return account?.password ? verifyPassword({ hash: account.password, password }) : false;
}

/** Also ends what the old password or an earlier reset link could still open, but for the login that asked. */
export async function storePassword(tx: Tx, now: Date, userId: string, hash: string, keptLoginId?: string) {
  await tx.account.updateMany({ where: { userId }, data: { password: hash, updatedAt: now } });
  await tx.session.deleteMany({ where: { userId, id: { not: keptLoginId } } });
  await tx.link.deleteMany({ where: { userId } });
}
