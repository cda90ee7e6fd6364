import { LANE_REASONS } from "@/common/lane-reasons";
import { describeValue, type EntryChange, fieldLabel, subjectOf } from "@/common/registry/changes";

const SIGNS = { added: "+", changed: "~", removed: "-" };

function describeLane({ before, after, reason }: NonNullable<EntryChange["effectiveLane"]>): string {
  return `  [${before ? `${before} -> ` : ""}${after}]${reason === "curated" ? "" : ` ${LANE_REASONS[reason]}`}`;
}

/** A registry diff, as lines for a terminal. */
export function describeChanges(changes: EntryChange[]): string[] {
  return changes.flatMap(({ section, id, type, fields, effectiveLane }) => [
    `${SIGNS[type]} ${subjectOf(section, id)}${effectiveLane ? describeLane(effectiveLane) : ""}`,
    ...(type === "changed"
      ? fields.map(
          ({ field, before, after }) =>
            `    ${fieldLabel(field)}: ${describeValue(before)} -> ${describeValue(after)}`,
        )
      : [
          `    ${fields.map(({ field, after }) => `${fieldLabel(field)}: ${describeValue(after)}`).join("; ")}`,
        ]),
  ]);
}
