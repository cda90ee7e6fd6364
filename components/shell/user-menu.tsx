"use client";

import { Check, ChevronsUpDown, LogOut, Monitor, Moon, Sun } from "lucide-react";
import { useTheme } from "next-themes";
import { toast } from "sonner";
import { Menu, MenuItem, MenuSeparator } from "@/components/ui/menu";
import { Truncate } from "@/components/ui/text";
import { useViewer } from "@/components/ui/viewer";

const THEMES = [
  { value: "light", label: "Light", icon: Sun },
  { value: "dark", label: "Dark", icon: Moon },
  { value: "system", label: "Match system", icon: Monitor },
];

async function signOut() {
  const response = await fetch("/api/auth/sign-out", {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: "{}",
  }).catch(() => undefined);
  // A full load leaves nothing that this person saw in the tab's memory.
  if (response?.ok) location.assign("/login");
  else toast.error("The server did not sign you out. Try again.");
}

export function UserMenu() {
  const viewer = useViewer();
  const { theme, setTheme } = useTheme();
  if (!viewer) return null;
  return (
    <Menu
      align="start"
      trigger={
        <button type="button" className="flex items-center gap-2.5 rounded-md p-2 text-left hover:bg-fg/4">
          <span
            aria-hidden
            className="grid size-7 shrink-0 place-items-center rounded-full bg-accent/12 font-medium text-accent text-xs uppercase"
          >
            {[...viewer.name][0]}
          </span>
          <span className="min-w-0 flex-1">
            <Truncate className="font-medium">{viewer.name}</Truncate>
            <span className="block text-muted text-xs capitalize">{viewer.role}</span>
          </span>
          <ChevronsUpDown className="text-muted" />
        </button>
      }
    >
      {THEMES.map(({ value, label, icon }) => (
        <MenuItem key={value} icon={icon} onSelect={() => setTheme(value)}>
          {label}
          {theme === value && <Check className="ml-auto" aria-label="chosen" />}
        </MenuItem>
      ))}
      <MenuSeparator />
      <MenuItem icon={LogOut} onSelect={signOut}>
        Sign out
      </MenuItem>
    </Menu>
  );
}
