import { type Answers, PLACEHOLDER_ADVICE, type Review } from "@/common/registry/litellm";
import { Callout } from "@/components/ui/callout";
import { Card, Section } from "@/components/ui/card";
import { plural } from "@/components/ui/format";
import { Checkbox } from "@/components/ui/input";
import { LaneBadge } from "@/components/ui/lane";
import { UserText } from "@/components/ui/text";
import { someOf } from "./gains";

type ReviewProps = { review: Review; answers: Answers; onChange: (answers: Answers) => void };

const toggled = (names: string[], name: string) =>
  names.includes(name) ? names.filter((other) => other !== name) : [...names, name];

function Questions({
  review: { lanes, hardware },
  answers: { confirm = [], ownHardware = [] },
  onChange,
}: ReviewProps) {
  const allConfirmed = lanes.every(({ id }) => confirm.includes(id));
  const confirmAll = lanes.length > 1 && (
    <Checkbox
      label={`Confirm all ${lanes.length}`}
      checked={allConfirmed}
      onChange={() => onChange({ ownHardware, confirm: allConfirmed ? [] : lanes.map(({ id }) => id) })}
    />
  );
  return (
    <Section
      title="Confirm what costs nothing"
      description="A model counts as paid until you confirm its lane."
      actions={confirmAll}
    >
      <Card className="max-h-64 divide-y overflow-y-auto *:px-3 *:py-2">
        {hardware.map((name) => (
          <Checkbox
            key={name}
            label={`${name} is my own hardware`}
            hint="It is not on loopback, so its models cannot be local otherwise."
            checked={ownHardware.includes(name)}
            onChange={() => onChange({ confirm, ownHardware: toggled(ownHardware, name) })}
          />
        ))}
        {lanes.map(({ id, lane, reason }) => (
          <Checkbox
            key={id}
            label={
              <span className="flex flex-wrap items-center gap-x-2">
                <UserText mono>{id}</UserText> <LaneBadge lane={lane} />
              </span>
            }
            hint={reason}
            checked={confirm.includes(id)}
            onChange={() => onChange({ ownHardware, confirm: toggled(confirm, id) })}
          />
        ))}
      </Card>
    </Section>
  );
}

/** What the owner is asked and told before a LiteLLM configuration is applied. */
export function LiteLlmReview(props: ReviewProps) {
  const { lanes, hardware, crossings, placeholders, leftBehind } = props.review;
  return (
    <>
      {lanes.length + hardware.length > 0 && <Questions {...props} />}
      {crossings.length > 0 && (
        <Callout
          tone="warn"
          title={`${plural(crossings.length, "chain seems", "chains seem")} to fall back from free to paid`}
        >
          <ul className="mt-1.5 flex max-h-48 flex-col gap-1.5 overflow-y-auto">
            {crossings.map(({ chain, from, to }) => (
              <li key={chain}>
                <UserText>{chain}</UserText>
                <p className="font-mono text-muted text-xs">
                  {from} → {someOf(to, 2)}
                </p>
              </li>
            ))}
          </ul>
        </Callout>
      )}
      {placeholders.length > 0 && (
        <Callout tone="warn" title={plural(placeholders.length, "unrendered placeholder")}>
          <p className="my-1 font-mono text-xs">{placeholders.join(", ")}</p>
          <p className="text-muted">{PLACEHOLDER_ADVICE}</p>
        </Callout>
      )}
      {leftBehind.length > 0 && (
        <Callout title="Not carried over">
          <ul className="mt-1 flex max-h-48 list-disc flex-col gap-1 overflow-y-auto pl-4 text-muted">
            {leftBehind.map((note) => (
              <li key={note}>{note}</li>
            ))}
          </ul>
        </Callout>
      )}
    </>
  );
}
