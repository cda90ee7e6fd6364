import type { Core } from "@/server/access/core";
import { HourlyQuota } from "@/server/access/hourly-quota";
import { Quota } from "@/server/access/quota";
import { keyOf } from "@/server/access/sharers";
import type { CrossingRecord } from "@/server/ledger/records";
import type { Call } from "./call";

const MAX_RECORDED_AN_HOUR = 1000;
const WARN_EVERY_MS = 600_000;

/** Records the calls that end with nothing sent. A caller can loop on those for free, so past a quota they are only counted. */
export class RefusalRecords {
  private readonly recorded: HourlyQuota;
  private readonly warnings: Quota;

  constructor(private readonly core: Core) {
    this.recorded = new HourlyQuota(core.clock, MAX_RECORDED_AN_HOUR, "recorded refusals");
    this.warnings = new Quota(core.clock, 1, WARN_EVERY_MS);
  }

  add(call: Call, blocked: CrossingRecord | undefined): void {
    const { caller, record, responder, parts } = call;
    const { ledger, policy } = parts;
    const limit = this.recorded.objection(caller, 1, record.cause ?? "");
    if (!limit) {
      ledger.saveCall(record);
      if (blocked) ledger.addCrossing(blocked);
      return;
    }
    // Each made-up name would open an incident of its own.
    if (blocked && !policy.current.models.has(blocked.toModel))
      blocked.toModel = blocked.toModel.replace(/:.*/, ":*");
    ledger.countOnly(record, call.wasSaved, blocked);
    delete responder.headers["x-lanekeeper-call-id"];
    const { project, agent, cause } = record;
    if (this.warnings.take(keyOf(caller.grant)))
      this.core.log.warn({ project, agent, cause, limit }, "refusals are being counted, and not recorded");
  }
}
