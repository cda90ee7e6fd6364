import { LANES } from "@/common/lanes";
import type { Receipt } from "@/common/run-api";
import { table } from "./output";

function spend({ spentUsd, unpriced }: Pick<Receipt, "spentUsd" | "unpriced">): string {
  return unpriced > 0 ? `$${spentUsd} + ${unpriced} unpriced` : `$${spentUsd}`;
}

export function describeReceipt(receipt: Receipt): string {
  const { id, project, ceiling, calls, unanswered, unsettled, crossed, blocked, models, coverage } = receipt;
  const budget = receipt.budgetUsd === null ? "" : `, budget $${receipt.budgetUsd}`;
  const heading = `Receipt for run ${id} (project ${project}, ceiling ${ceiling}${budget})`;
  if (!receipt.verified) return `${heading}\n${coverage}`;

  const counts = [
    ...LANES.map((lane) => `${calls[lane]} ${lane}`),
    ...(unanswered > 0 ? [`${unanswered} unanswered`] : []),
    ...(unsettled > 0 ? [`${unsettled} not settled yet`] : []),
  ];
  const perModel = table(
    ["model", "lane", "calls", "attempts", "tokens in", "tokens out", "spent"],
    models.map((use) => [
      use.model,
      use.lane,
      use.calls,
      use.attempts,
      use.inputTokens,
      use.outputTokens,
      spend(use),
    ]),
  );
  return [
    heading,
    ...(models.length > 0 ? [perModel] : []),
    `Calls:     ${counts.join(", ")}\nCrossings: ${crossed} crossed, ${blocked} blocked\nSpent:     ${spend(receipt)}`,
    coverage,
  ].join("\n\n");
}
