import { Problem } from "@/common/errors";
import { can, type Permission, type Role, roleNeeded } from "@/common/permissions";

/** Whoever administers. A project or agent key is never an actor. */
export interface Actor {
  id: string;
  name: string;
  /** Null for an actor that is not a person. */
  email: string | null;
  role: Role;
  /** Set when a login cookie, and not a token, identified the person. */
  loginId?: string;
  /** Set when a token did. */
  tokenHash?: string;
}

/** The author of what the server does by itself, such as suspending a lane. */
export const SYSTEM: Actor = { id: "system", name: "Lanekeeper", email: null, role: "owner" };

/** The one id under which the audit log files what agents do to tasks. Each entry names its own agent. */
export const AGENTS_ACTOR_ID = "agents";

export function authorize(actor: Actor, permission: Permission): void {
  if (!can(actor.role, permission))
    throw new Problem("forbidden", `${roleNeeded(permission)} Yours is ${actor.role}.`);
}

/** For what only an account has: a password and API tokens. */
export function requirePerson(actor: Actor): asserts actor is Actor & { email: string } {
  if (actor.email === null)
    throw new Problem("invalid", "LANEKEEPER_OWNER_TOKEN has no account. Sign in as a person to do this.");
}
