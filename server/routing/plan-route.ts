import type { Budget } from "@/common/budgets";
import type { CandidateSource } from "@/common/candidate-sources";
import type { DropReason, Unavailable, Withheld } from "@/common/causes";
import { isDearer } from "@/common/lanes";
import { DEFAULT_CHAIN_SETTINGS } from "@/common/registry/fields";
import { hasPrice } from "@/server/ledger/cost";
import { type Ceiling, effectiveCeiling } from "./ceiling";
import type { ChainSettings, Policy, RoutedChain, RoutedModel } from "./policy";
import { resolveModel, resolveTarget } from "./resolve";

export interface RouteRequest {
  model: string;
  project: string;
  agent?: string | null;
  pin?: string;
  /** The key's, the task's and the request's own. */
  ceilings?: readonly Ceiling[];
  /** The task's and the run's. */
  budgets?: readonly Budget[];
  /** Keep only the first candidate's model, at whichever providers serve it under that name. */
  needsSameModel?: boolean;
}

/** What the policy does not hold: a model's health, and whether it can serve this request. */
export type Availability = (model: RoutedModel, route: Route) => Unavailable | Withheld | undefined;

export interface Candidate {
  model: RoutedModel;
  source: CandidateSource;
  /** Undefined on a candidate that is kept. */
  dropped: DropReason | undefined;
}

export interface Route {
  /** Undefined when the request names one model. */
  chain: string | undefined;
  settings: ChainSettings;
  ceiling: Ceiling;
  /** Each paid attempt must fit them all. */
  budgets: readonly Budget[];
  /** Kept and dropped alike, in the order of trying. */
  candidates: Candidate[];
}

function listCandidates(
  policy: Policy,
  request: RouteRequest,
  target: RoutedChain | RoutedModel,
): Candidate[] {
  const candidates = new Map<string, Candidate>();
  const add = (model: RoutedModel | undefined, source: CandidateSource, dropped?: DropReason) => {
    if (model && !candidates.has(model.id)) candidates.set(model.id, { model, source, dropped });
  };
  const pin = request.pin ? resolveModel(policy, request.pin) : undefined;
  if ("models" in target) {
    const pins = policy.projects.get(request.project)?.pins.get(target.name);
    add(pin, "request_pin");
    if (request.agent) add(pins?.get(request.agent), "agent_pin");
    add(pins?.get(""), "project_pin");
    for (const model of target.models) add(model, "chain");
    for (const model of policy.backupChain?.models ?? []) add(model, "backup_chain");
  } else {
    add(target, "request");
    add(pin, "request_pin", "not_a_chain");
  }
  return [...candidates.values()];
}

function reasonToDrop(
  { row, lane, provider }: RoutedModel,
  { ceiling, budgets }: Route,
): DropReason | undefined {
  if (row.status === "deprecated" || provider.row.retired) return "retired";
  if (isDearer(lane, ceiling.lane)) return "above_ceiling";
  if (row.status === "quarantined") return "quarantined";
  if (!provider.address) return "no_address";
  if (provider.credential.state === "missing") return "no_credential";
  if (lane !== "paid" || budgets.length === 0) return undefined;
  if (budgets.some(({ limitNanos }) => limitNanos === 0n)) return "budget_exhausted";
  return hasPrice(row) ? undefined : "price_unknown";
}

/**
 * The one place where a route is decided: the gateway, `explain` and every preview call it. Pure. The ceiling
 * filters the whole list, pins included. Throws `unknown_model` for a name that means nothing.
 */
export function planRoute(policy: Policy, request: RouteRequest, availability?: Availability): Route {
  const target = resolveTarget(policy, request.model);
  const chain = "models" in target ? target : undefined;
  const settings = chain?.settings ?? DEFAULT_CHAIN_SETTINGS;
  const ceiling = effectiveCeiling(policy, request.project, request.ceilings);
  const candidates = listCandidates(policy, request, target);
  const shared = policy.projects.get(request.project)?.budgets ?? policy.fleetBudgets;
  const budgets = request.budgets?.length ? [...shared, ...request.budgets] : shared;
  const route = { chain: chain?.name, settings, ceiling, budgets, candidates };
  if (request.needsSameModel)
    for (const candidate of candidates)
      if (candidate.model.name !== candidates[0]?.model.name) candidate.dropped ??= "other_model";
  for (const candidate of candidates)
    candidate.dropped ??= reasonToDrop(candidate.model, route) ?? availability?.(candidate.model, route);

  // When every allowed candidate is cooling down, one of them is still the best hope.
  if (candidates.every(({ dropped }) => dropped))
    for (const candidate of candidates)
      if (candidate.dropped === "cooling_down") candidate.dropped = undefined;
  return route;
}
