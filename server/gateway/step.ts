import type { Route } from "@/server/routing/plan-route";
import type { RoutedModel } from "@/server/routing/policy";
import type { Outcome } from "./upstream";
import type { Exchange, ProviderError } from "./wires/wire";
import type { WorstCase } from "./worst-case";

/** The next attempt to make. */
export interface Step {
  route: Route;
  model: RoutedModel;
  exchange: Exchange;
  /** Set for a paid model under a budget. */
  worstCase: WorstCase | undefined;
}

/** An attempt that gave no answer. */
export interface Miss {
  model: RoutedModel;
  error: ProviderError;
  retryAfterMs: Outcome["retryAfterMs"];
}
