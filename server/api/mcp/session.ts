import type { HubCaller } from "@/server/api/hub/hub-caller";
import type { Services } from "@/server/api/services";
import { standingOf } from "@/server/api/standing";
import { findHandoff } from "@/server/hints/find-handoff";
import type { Ceiling } from "@/server/routing/ceiling";

/** One request's caller, with the ceilings that it brings. */
export interface Session {
  services: Services;
  caller: HubCaller;
  ceilings: Ceiling[];
}

export function readHandoff({ services, caller }: Session, taskId: string) {
  return findHandoff(services.core.db.prisma, caller, taskId, standingOf(services));
}
