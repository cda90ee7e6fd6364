import type { Dispatcher } from "undici";
import type { Core } from "@/server/access/core";
import type { Watchdog } from "@/server/alerts/watchdog";
import type { Ledger } from "@/server/ledger/ledger";
import type { PolicyStore } from "@/server/routing/policy-store";
import type { SchemaChecker } from "./contracts/schema-checker";
import type { Health } from "./health";
import type { Queues } from "./queues";
import type { RefusalRecords } from "./refusal-records";

/** What every call shares. */
export interface GatewayParts {
  core: Core;
  policy: PolicyStore;
  ledger: Ledger;
  watchdog: Watchdog;
  health: Health;
  queues: Queues;
  refusals: RefusalRecords;
  schemas: SchemaChecker;
  /** The pooled connections to providers. */
  providers: Dispatcher;
}
