// Written by hand, and never derived from the permission table: the walk must be able to disagree with it.

const VIEWERS = ["viewer", "operator", "owner"];

/** The callers that each word lets in. Everyone else must be refused. */
export const ADMITS = {
  anyone: [...VIEWERS, "key", "stranger"],
  viewer: VIEWERS,
  operator: ["operator", "owner"],
  owner: ["owner"],
  key: ["key"],
};

/** Every tRPC procedure, with the least that its caller must be. */
export const PROCEDURES = {
  "audit.filters": "viewer",
  "audit.get": "viewer",
  "audit.list": "viewer",
  "calls.get": "viewer",
  "crossings.chart": "viewer",
  "crossings.get": "viewer",
  "crossings.list": "viewer",
  "holds.active": "viewer",
  "holds.covered": "viewer",
  "holds.list": "viewer",
  "holds.place": "operator",
  "holds.release": "operator",
  "keys.create": "owner",
  "keys.list": "viewer",
  "keys.revoke": "owner",
  "live.changes": "viewer",
  "overview.fleet": "viewer",
  "overview.traffic": "viewer",
  "people.invite": "owner",
  "people.invites": "owner",
  "people.list": "viewer",
  "people.remove": "owner",
  "people.setRole": "owner",
  "people.withdrawInvite": "owner",
  "projects.agentNames": "viewer",
  "projects.list": "viewer",
  "projects.recentSpend": "viewer",
  "projects.set": "operator",
  "projects.setFleetCeiling": "operator",
  "projects.setPin": "owner",
  "projects.show": "viewer",
  "registry.applyImport": "owner",
  "registry.export": "viewer",
  "registry.list": "viewer",
  "registry.previewImport": "owner",
  "routing.explain": "viewer",
  "routing.pins": "viewer",
  "routing.previewCeiling": "viewer",
  "session.changePassword": "viewer",
  "session.current": "anyone",
  "session.join": "anyone",
  "session.openLink": "anyone",
  "session.resetPassword": "anyone",
  "tokens.create": "viewer",
  "tokens.list": "viewer",
  "tokens.revoke": "viewer",
};

/** Every HTTP route. A HEAD route is walked under its GET route's line; ALL stands for every method. */
export const ROUTES = {
  "GET /api/auth/get-session": "anyone",
  "POST /api/auth/sign-in/email": "anyone",
  "POST /api/auth/sign-out": "anyone",
  "GET /api/trpc/:path": "anyone",
  "POST /api/trpc/:path": "anyone",
  "GET /healthz": "anyone",
  "POST /v1/chat/completions": "key",
  "GET /v1/models": "key",
  "GET /v1/models/*": "key",
  "ALL /v1/*": "key",
};
