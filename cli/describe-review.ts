import { type Answers, PLACEHOLDER_ADVICE, type Review } from "@/common/registry/litellm";

const MAX_NAMED = 3;

function section(heading: string, lines: string[]): string[] {
  return lines.length > 0 ? [heading, ...lines.map((line) => `  ${line}`), ""] : [];
}

function describeCrossing({ chain, from, to }: Review["crossings"][number]): string {
  const more = to.length > MAX_NAMED ? ` and ${to.length - MAX_NAMED} more` : "";
  return `${chain}: ${from} -> ${to.slice(0, MAX_NAMED).join(", ")}${more}`;
}

/** The review of a LiteLLM configuration, as lines for a terminal. What is answered is not asked again. */
export function describeReview(review: Review, { confirm = [], ownHardware = [] }: Answers): string[] {
  return [
    ...section("Not carried over:", review.leftBehind),
    ...section(
      "Unrendered placeholders:",
      review.placeholders.length > 0 ? [review.placeholders.join(", "), PLACEHOLDER_ADVICE] : [],
    ),
    ...section(
      "These chains look as if they fall back from free or local to paid:",
      review.crossings.map(describeCrossing),
    ),
    ...section(
      "These count as paid until you confirm each with --confirm ID:",
      review.lanes
        .filter(({ id }) => !confirm.includes(id))
        .map(({ id, lane, reason }) => `${id} looks ${lane}. ${reason}`),
    ),
    ...section(
      "If these providers are your own hardware, say so with --own-hardware NAME:",
      review.hardware.filter((name) => !ownHardware.includes(name)),
    ),
  ];
}
