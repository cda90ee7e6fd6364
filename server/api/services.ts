import type { Core } from "@/server/access/core";
import type { KeyCache } from "@/server/access/key-cache";
import type { Logins } from "@/server/access/logins";
import type { Throttle } from "@/server/access/throttle";
import type { Watchdog } from "@/server/alerts/watchdog";
import type { Gateway } from "@/server/gateway/gateway";
import type { Hub } from "@/server/hub/hub";
import type { Presence } from "@/server/hub/presence";
import type { Ledger } from "@/server/ledger/ledger";
import type { PolicyStore } from "@/server/routing/policy-store";
import type { Drain } from "./drain";
import type { HubQuotas } from "./hub/quotas";

/** The running parts that the adapters in this folder expose. `main.ts` builds them. */
export interface Services {
  core: Core;
  policy: PolicyStore;
  quotas: HubQuotas;
  keys: KeyCache;
  logins: Logins;
  throttle: Throttle;
  presence: Presence;
  ledger: Ledger;
  watchdog: Watchdog;
  gateway: Gateway;
  hub: Hub;
  drain: Drain;
}
