export const ROLES = ["owner", "operator", "viewer"] as const;
export type Role = (typeof ROLES)[number];

/** The one table of who may do what. The server enforces it; pages read it to explain a disabled button. */
const PERMISSIONS = {
  read: ["owner", "operator", "viewer"],
  /** One's own API tokens and password. */
  "self:manage": ["owner", "operator", "viewer"],
  "holds:manage": ["owner", "operator"],
  "incidents:acknowledge": ["owner", "operator"],
  "alerts:dismiss": ["owner", "operator"],
  "tasks:manage": ["owner", "operator"],
  /** Lowering a ceiling. Raising one needs `policy:manage`. */
  "ceilings:tighten": ["owner", "operator"],
  /** The registry, projects, ceilings and pins. */
  "policy:manage": ["owner"],
  "keys:manage": ["owner"],
  "webhooks:manage": ["owner"],
  "people:manage": ["owner"],
  "backups:take": ["owner"],
} as const satisfies Record<string, readonly Role[]>;
export type Permission = keyof typeof PERMISSIONS;

export function can(role: Role, permission: Permission): boolean {
  const allowed: readonly Role[] = PERMISSIONS[permission];
  return allowed.includes(role);
}

/** For example "Needs the owner or operator role." */
export function roleNeeded(permission: Permission): string {
  return `Needs the ${PERMISSIONS[permission].join(" or ")} role.`;
}
