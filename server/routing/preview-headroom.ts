import { dearestCost } from "@/server/ledger/cost";
import type { Policy, RoutedModel } from "./policy";

/** A coding agent's request some way into a session. Each byte may be a token. */
const TYPICAL_REQUEST_BYTES = 250_000;
const TYPICAL_OUTPUT_CAP = 32_000;

function isPaid({ lane, row, provider }: RoutedModel): boolean {
  return lane === "paid" && row.status === "active" && !provider.row.retired;
}

/** The paid models in chains and in the project's pins or, where those have none, in the whole registry. */
function paidModels(policy: Policy, project: string | undefined): RoutedModel[] {
  const pins = [...(policy.projects.get(project ?? "")?.pins.values() ?? [])];
  const routed = [
    ...[...policy.chains.values()].flatMap(({ models }) => models),
    ...pins.flatMap((byAgent) => [...byAgent.values()]),
  ].filter(isPaid);
  return routed.length > 0 ? [...new Set(routed)] : [...policy.models.values()].filter(isPaid);
}

/** What a budget must have left for a typical coding agent's call on each paid model, dearest first. */
export function previewHeadroom(policy: Policy, project: string | undefined) {
  const models = paidModels(policy, project).map(({ id, row }) => ({
    model: id,
    isCapped: row.maxOutputTokens !== null,
    neededNanos: dearestCost(
      row,
      BigInt(Math.min(TYPICAL_REQUEST_BYTES, row.contextWindow ?? Infinity)),
      BigInt(Math.min(TYPICAL_OUTPUT_CAP, row.maxOutputTokens ?? Infinity)),
      false,
    ),
  }));
  return {
    priced: models
      .flatMap(({ model, neededNanos }) => (neededNanos === null ? [] : { model, neededUsd: neededNanos }))
      .sort((a, b) => Number(b.neededUsd - a.neededUsd)),
    unpriced: models.flatMap(({ model, neededNanos }) => (neededNanos === null ? model : [])),
    uncapped: models.flatMap(({ model, neededNanos, isCapped }) =>
      neededNanos === null || isCapped ? [] : model,
    ),
  };
}
