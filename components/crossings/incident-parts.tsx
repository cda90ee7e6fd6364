import { formatSum, plural } from "@/components/ui/format";
import { None } from "@/components/ui/text";
import type { Outputs } from "@/server/api/trpc/router";

export type Incident = Outputs["crossings"]["incidents"]["items"][number];

export function IncidentCost({ incident: { outcome, costUsd, unpriced } }: { incident: Incident }) {
  if (outcome === "blocked") return <None />;
  if (unpriced === 0) return formatSum(costUsd);
  if (Number(costUsd) === 0) return <span className="text-muted">Unknown</span>;
  return <span title={`Plus ${plural(unpriced, "unpriced attempt")}`}>{formatSum(costUsd)}+</span>;
}
