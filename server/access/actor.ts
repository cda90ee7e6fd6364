import { Problem } from "@/common/errors";
import { can, type Permission, type Role, roleNeeded } from "@/common/permissions";

/** Whoever administers. A project or agent key is never an actor. */
export interface Actor {
  id: string;
  name: string;
  /** Null for an actor that is not a person. */
  email: string | null;
  role: Role;
}

/** The author of what the server does by itself, such as suspending a lane. */
export const SYSTEM: Actor = { id: "system", name: "Lanekeeper", email: null, role: "owner" };

export function authorize(actor: Actor, permission: Permission): void {
  if (!can(actor.role, permission))
    throw new Problem("forbidden", `${roleNeeded(permission)} Yours is ${actor.role}.`);
}
