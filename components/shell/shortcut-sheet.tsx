import { Dialog } from "@/components/ui/dialog";
import { Keys, modifierKey } from "./keys";
import { PAGES } from "./nav";

function Shortcuts({ title, rows }: { title: string; rows: [string, ...string[]][] }) {
  return (
    <section>
      <h3 className="mb-1 text-muted text-xs">{title}</h3>
      <dl>
        {rows.map(([what, ...keys]) => (
          <div key={what} className="flex h-7 items-center justify-between gap-4">
            <dt>{what}</dt>
            <dd>
              <Keys keys={keys} />
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

export function ShortcutSheet({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose}>
      <div className="grid gap-x-10 gap-y-4 sm:grid-cols-2">
        <div className="space-y-4">
          <Shortcuts
            title="Anywhere"
            rows={[
              ["Search and act", modifierKey(), "K"],
              ["Search this page", "/"],
              ["Place a hold", "H"],
              ["Close", "Esc"],
              ["These shortcuts", "?"],
            ]}
          />
          <Shortcuts
            title="In a list"
            rows={[
              ["Next row", "J"],
              ["Previous row", "K"],
              ["Open the row", "Enter"],
            ]}
          />
        </div>
        <Shortcuts title="Go to" rows={PAGES.map(({ label, key }) => [label, "G", key.toUpperCase()])} />
      </div>
    </Dialog>
  );
}
