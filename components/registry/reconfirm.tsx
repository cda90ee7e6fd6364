import { Callout } from "@/components/ui/callout";
import { plural } from "@/components/ui/format";
import { Checkbox } from "@/components/ui/input";
import { someOf } from "./gains";

type ReconfirmProps = { models: string[]; checked: boolean; onChange: (checked: boolean) => void };

/** The offer to keep the lanes that a change of address would suspend. */
export function Reconfirm({ models, checked, onChange }: ReconfirmProps) {
  if (models.length === 0) return null;
  return (
    <Callout tone="warn" title={`A new address suspends the lane of ${plural(models.length, "model")}`}>
      <p className="text-muted">{someOf(models)}</p>
      <Checkbox
        className="mt-2"
        label="Reconfirm these lanes at the new address"
        hint="Otherwise they count as paid until someone sets each lane again."
        checked={checked}
        onChange={(event) => onChange(event.target.checked)}
      />
    </Callout>
  );
}
