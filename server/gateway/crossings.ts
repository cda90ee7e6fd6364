import { type Cause, UNAVAILABLE, WITHHELD } from "@/common/causes";
import { isDearer, type Lane } from "@/common/lanes";
import type { Candidate, Route } from "@/server/routing/plan-route";
import type { RoutedModel } from "@/server/routing/policy";
import type { Miss } from "./step";

/** A move between lanes, before it is tied to a call. */
export interface Move {
  outcome: "crossed" | "blocked";
  from: { id: string; lane: Lane } | undefined;
  to: RoutedModel;
  cause: Cause;
  status?: number;
}

export function isUnavailable({ dropped }: Candidate): boolean {
  return dropped !== undefined && dropped in UNAVAILABLE;
}

function isWithheld({ dropped }: Candidate): boolean {
  return dropped !== undefined && dropped in WITHHELD;
}

/** The crossing that an attempt on `to` would be, given the attempt before it. */
export function crossingTo(to: RoutedModel, route: Route, previous: Miss | undefined): Move | undefined {
  if (to.lane === "local") return undefined;
  if (previous && isDearer(to.lane, previous.model.lane))
    return {
      outcome: "crossed",
      from: previous.model,
      to,
      cause: previous.error.failure,
      status: previous.error.status,
    };
  if (previous?.model.id === to.id) return undefined;

  // An open circuit or a missing credential must not hide the spend that it causes.
  if (!previous) {
    const position = route.candidates.findIndex(({ model }) => model.id === to.id);
    const skipped = route.candidates.findLast(
      (candidate, index) =>
        index < position && isUnavailable(candidate) && isDearer(to.lane, candidate.model.lane),
    );
    if (skipped?.dropped) return { outcome: "crossed", from: skipped.model, to, cause: skipped.dropped };
  }
  const { suspension, lane: curated } = to.row;
  if (suspension && curated && isDearer(to.lane, curated))
    return { outcome: "crossed", from: { id: to.id, lane: curated }, to, cause: "lane_suspended" };
  return undefined;
}

/** The crossing that a ceiling or a budget prevented, once nothing allowed is left to try. */
export function blockedCrossing(route: Route, last: Miss | undefined): Move | undefined {
  const withheld = route.candidates.find(isWithheld);
  if (!withheld?.dropped) return undefined;
  const to = withheld.model;
  if (last) {
    const { model, error } = last;
    return isDearer(to.lane, model.lane)
      ? { outcome: "blocked", from: model, to, cause: error.failure, status: error.status }
      : undefined;
  }
  const skipped = route.candidates.findLast(
    (other) => isUnavailable(other) && isDearer(to.lane, other.model.lane),
  );
  return { outcome: "blocked", from: skipped?.model, to, cause: skipped?.dropped ?? withheld.dropped };
}
