import type { Budget } from "@/common/budgets";
import type { EnvCeiling } from "@/common/env-ceiling";
import type { LaneReason } from "@/common/lane-reasons";
import type { Lane } from "@/common/lanes";
import type { WireName } from "@/common/wires";
import type { Row } from "@/server/db/types";
import type { HintBook } from "@/server/hints/hint-book";
import type { Credential } from "@/server/registry/credential";

export interface RoutedProvider {
  readonly row: Row.Provider;
  readonly wires: readonly WireName[];
  /** `path` has no trailing slash. */
  readonly address?: { origin: string; path: string; search: string };
  readonly credential: Credential;
}

export interface RoutedModel {
  readonly id: string;
  /** What its provider calls it. */
  readonly name: string;
  /** The effective lane. The curated one is in `row`. */
  readonly lane: Lane;
  readonly laneReason: LaneReason;
  readonly row: Row.Model;
  readonly provider: RoutedProvider;
}

export type ChainSettings = Pick<Row.Chain, "delivery" | "retries" | "maxWaitS" | "cooldownS">;

export interface RoutedChain {
  readonly name: string;
  readonly models: readonly RoutedModel[];
  readonly settings: ChainSettings;
}

interface RoutedProject {
  readonly ceiling: Lane;
  /** The fleet's and its own. */
  readonly budgets: readonly Budget[];
  /** By chain, then by agent. The project's own pin is under the empty name. */
  readonly pins: ReadonlyMap<string, ReadonlyMap<string, RoutedModel>>;
}

export interface RoutedRegistry {
  readonly providers: ReadonlyMap<string, RoutedProvider>;
  readonly models: ReadonlyMap<string, RoutedModel>;
  readonly modelsByName: ReadonlyMap<string, readonly RoutedModel[]>;
  readonly chains: ReadonlyMap<string, RoutedChain>;
  /** By `executor:NAME`. */
  readonly executorChains: ReadonlyMap<string, RoutedChain>;
  /** The most specific first. `parts` is the pattern split at each `*`. */
  readonly aliases: readonly { parts: readonly string[]; chain: RoutedChain }[];
  readonly hints: HintBook;
}

/** Everything that routing needs, as of one revision. It holds credentials: never send it anywhere. */
export interface Policy extends RoutedRegistry {
  readonly revision: number;
  readonly serverCeiling?: EnvCeiling;
  readonly fleetCeiling: Lane;
  /** None or one. It also binds a call that belongs to no project. */
  readonly fleetBudgets: readonly Budget[];
  readonly timeZone: string;
  readonly backupChain?: RoutedChain;
  readonly projects: ReadonlyMap<string, RoutedProject>;
  readonly holds: readonly Row.Hold[];
}
