"use client";

import { Search } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import { useState } from "react";
import { cn } from "@/components/ui/cn";
import { CONTROL_CLASS } from "@/components/ui/input";
import { useOpenPalette } from "./commands";
import { Keys, modifierKey } from "./keys";
import { Logo } from "./logo";
import { NAV } from "./nav";
import { UserMenu } from "./user-menu";

export function Sidebar({ onNavigate }: { onNavigate?: () => void }) {
  const pathname = usePathname();
  const openPalette = useOpenPalette();
  // Fetching every page's code up front would take the processor from the open one.
  const [likelyHref, setLikelyHref] = useState<string>();
  return (
    <div className="flex h-full flex-col gap-4 p-3">
      <div className="px-2 pt-2.5">
        <Logo />
      </div>
      <button
        type="button"
        onClick={openPalette}
        className={cn(
          CONTROL_CLASS,
          "flex shrink-0 items-center gap-2.5 pr-1.5 text-muted hover:text-fg max-md:hidden",
        )}
      >
        <Search />
        <span className="flex-1 text-left">Search</span>
        <Keys keys={[modifierKey(), "K"]} />
      </button>
      <nav aria-label="Main" className="-m-1 flex-1 space-y-5 overflow-y-auto p-1">
        {NAV.map(({ title, pages }) => (
          <div key={title ?? ""} className="space-y-0.5">
            {title && <p className="px-2 pb-1 text-muted text-xs">{title}</p>}
            {pages.map(({ href, label, icon: Icon }) => (
              <Link
                key={href}
                href={href}
                prefetch={href === likelyHref && "auto"}
                onPointerEnter={() => setLikelyHref(href)}
                onFocus={() => setLikelyHref(href)}
                onNavigate={onNavigate}
                aria-current={pathname === href ? "page" : undefined}
                className={cn(
                  "flex h-10 items-center gap-2.5 rounded-md px-2.5 font-medium md:h-8",
                  pathname === href ? "bg-fg/7" : "text-muted hover:bg-fg/4 hover:text-fg",
                )}
              >
                <Icon />
                {label}
              </Link>
            ))}
          </div>
        ))}
      </nav>
      <UserMenu />
    </div>
  );
}
