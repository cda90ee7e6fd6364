import { accountOf, type Budget } from "@/common/budgets";
import { groupBy } from "@/common/group-by";
import { executorFor } from "@/common/hints/hint";
import { LANES } from "@/common/lanes";
import { DEFAULT_CHAIN_SETTINGS } from "@/common/registry/fields";
import type { WireName } from "@/common/wires";
import type { Config } from "@/server/config";
import type { Row } from "@/server/db/types";
import { buildHintBook, type HintBook } from "@/server/hints/hint-book";
import { readCredential } from "@/server/registry/credential";
import { effectiveLane } from "@/server/registry/effective-lane";
import type { Policy, RoutedChain, RoutedModel, RoutedProvider, RoutedRegistry } from "./policy";
import type { PolicyRows, RegistryRows } from "./policy-rows";

function routeProvider(row: Row.Provider, config: Config): RoutedProvider {
  const url = row.baseUrl ? new URL(row.baseUrl) : undefined;
  return {
    row,
    wires: JSON.parse(row.wires) as WireName[],
    address: url && { origin: url.origin, path: url.pathname.replace(/\/+$/, ""), search: url.search },
    credential: readCredential(row, config),
  };
}

export function routeModel(row: Row.Model, provider: RoutedProvider): RoutedModel {
  const { lane, reason } = effectiveLane(row, provider.row);
  return { id: row.id, name: row.id.slice(row.provider.length + 1), lane, laneReason: reason, row, provider };
}

function executorChains(models: RoutedModel[], { takers }: HintBook): Map<string, RoutedChain> {
  const hinted = LANES.flatMap((lane) =>
    models.filter((model) => model.lane === lane && executorFor(model.row, takers)),
  );
  const groups = groupBy(hinted, (model) => `executor:${executorFor(model.row, takers)}`);
  return new Map(
    [...groups].map(([name, models]) => [name, { name, models, settings: DEFAULT_CHAIN_SETTINGS }]),
  );
}

function pinsByChain(
  pins: Row.Pin[],
  models: ReadonlyMap<string, RoutedModel>,
): Map<string, Map<string, RoutedModel>> {
  const byChain = new Map<string, Map<string, RoutedModel>>();
  for (const pin of pins) {
    const model = models.get(pin.model);
    if (model) byChain.set(pin.chain, (byChain.get(pin.chain) ?? new Map()).set(pin.agent, model));
  }
  return byChain;
}

/** The two dialects sort text differently, and a route must not depend on which one is in use. */
function sorted<T>(rows: T[], key: (row: T) => string): T[] {
  return rows.toSorted((a, b) => (key(a) < key(b) ? -1 : 1));
}

export function routeRegistry(rows: RegistryRows, config: Config): RoutedRegistry {
  const providers = new Map(rows.providers.map((row) => [row.name, routeProvider(row, config)]));
  const modelList = sorted(rows.models, (row) => row.id).flatMap((row) => {
    const provider = providers.get(row.provider);
    return provider ? [routeModel(row, provider)] : [];
  });
  const models = new Map(modelList.map((model) => [model.id, model]));

  const chains = new Map<string, RoutedChain>();
  const aliases: Policy["aliases"][number][] = [];
  for (const row of sorted(rows.chains, (row) => row.name)) {
    const ids = JSON.parse(row.models) as string[];
    const chain = { name: row.name, models: ids.flatMap((id) => models.get(id) ?? []), settings: row };
    chains.set(row.name, chain);
    for (const pattern of JSON.parse(row.aliases) as string[])
      aliases.push({ parts: pattern.split("*"), chain });
  }
  aliases.sort((a, b) => b.parts.join("").length - a.parts.join("").length);

  const hints = buildHintBook(rows);
  return {
    providers,
    models,
    modelsByName: groupBy(modelList, (model) => model.name),
    chains,
    executorChains: executorChains(modelList, hints),
    aliases,
    hints,
  };
}

export function buildPolicy(
  rows: PolicyRows,
  config: Config,
  registry = routeRegistry(rows, config),
): Policy {
  const { models, chains } = registry;
  const budgets = new Map(rows.budgets.map((row) => [row.account, row]));
  const budgetOf = (project: string | null, owner: string): Budget[] => {
    const row = budgets.get(accountOf(project));
    return row ? [{ ...row, owner }] : [];
  };
  const fleetBudgets = budgetOf(null, "the fleet");
  const budgetsOn = (project: string) => [...fleetBudgets, ...budgetOf(project, `the project "${project}"`)];
  const pins = groupBy(rows.pins, (pin) => pin.project);
  return {
    ...registry,
    revision: rows.revision,
    serverCeiling: config.ceiling,
    fleetBudgets,
    fleetCeiling: rows.fleet.ceiling,
    timeZone: rows.fleet.timeZone,
    backupChain: chains.get(rows.fleet.backupChain ?? ""),
    projects: new Map(
      rows.projects.map(({ name, ceiling }) => [
        name,
        { ceiling, budgets: budgetsOn(name), pins: pinsByChain(pins.get(name) ?? [], models) },
      ]),
    ),
    holds: rows.holds,
  };
}
