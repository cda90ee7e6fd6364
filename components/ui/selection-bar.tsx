import { Pencil, X } from "lucide-react";
import { Button } from "./button";
import { plural } from "./format";

type SelectionBarProps = { count: number; noun: string; onEdit: () => void; onClear: () => void };

/** Floats under a table of policy while rows are ticked. */
export function SelectionBar({ count, noun, onEdit, onClear }: SelectionBarProps) {
  return (
    <div className="floating sticky bottom-24 mx-auto flex items-center gap-2 py-1.5 pr-1.5 pl-3.5">
      <span className="mr-2 font-medium">{plural(count, noun)} selected</span>
      <Button variant="primary" icon={Pencil} needs="policy:manage" onClick={onEdit}>
        Edit together
      </Button>
      <Button variant="ghost" icon={X} aria-label="Clear the selection" onClick={onClear} />
    </div>
  );
}
