import { isUnverified, VERIFIED_FOR_DAYS } from "@/common/registry/unverified";
import { None } from "@/components/ui/text";
import { Tooltip } from "@/components/ui/tooltip";
import type { Model } from "./types";

export function needsVerifying(model: Model): boolean {
  return isUnverified(model.effectiveLane, model, Date.now());
}

export function VerifiedOn({ model }: { model: Model }) {
  if (!needsVerifying(model)) return <span className="tabular-nums">{model.verifiedOn ?? <None />}</span>;
  return (
    <Tooltip content={`Nobody has verified this lane in the last ${VERIFIED_FOR_DAYS} days.`}>
      <span className="font-medium text-warn tabular-nums underline decoration-dotted underline-offset-3">
        {model.verifiedOn ?? "Never"}
      </span>
    </Tooltip>
  );
}
