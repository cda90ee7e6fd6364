import type { Standing } from "@/server/hub/queries/why-queued";
import { cappedProjects } from "@/server/routing/ceiling";
import type { Services } from "./services";

export function standingOf({ core, policy: { current } }: Pick<Services, "core" | "policy">): Standing {
  return { nowMs: core.clock.now(), holds: current.holds, cappedProjects: cappedProjects(current) };
}
