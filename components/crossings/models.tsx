import { Truncate } from "@/components/ui/text";
import type { Crossing } from "./crossing-parts";

/** The dearer model, over the one that was left for it. */
export function Models({
  crossing: { fromModel, toModel },
}: {
  crossing: Pick<Crossing, "fromModel" | "toModel">;
}) {
  return (
    <>
      <Truncate mono className="leading-4">
        {toModel}
      </Truncate>
      {fromModel && fromModel !== toModel && (
        <Truncate className="text-muted text-xs">{`after ${fromModel}`}</Truncate>
      )}
    </>
  );
}
