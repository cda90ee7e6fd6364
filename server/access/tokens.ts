import { hash, randomBytes } from "node:crypto";

/** Tokens are 192 random bits, so a fast hash is enough. */
export function hashToken(token: string): string {
  return hash("sha256", token, "base64url");
}

/** A new bearer secret. Store `hash` and `prefix`; show `token` once. */
export function mintToken(kind: string): { token: string; hash: string; prefix: string } {
  const start = `lk_${kind}_`;
  const token = start + randomBytes(24).toString("hex");
  return { token, hash: hashToken(token), prefix: token.slice(0, start.length + 6) };
}

export function bearerToken(authorization: string | undefined): string | undefined {
  return authorization?.slice(0, 7).toLowerCase() === "bearer " ? authorization.slice(7).trim() : undefined;
}
