import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";

/** Most urgent first: money that is leaving, work that has stopped, what will become either, and chores. */
export const RANKS = ["spending", "stopped", "soon", "chore"] as const;

/** One thing that waits for a person. */
export type Need = {
  id: string;
  rank: (typeof RANKS)[number];
  icon: LucideIcon;
  title: ReactNode;
  detail?: ReactNode;
  at?: string;
  /** Where its title leads. */
  href: string;
  fix: ReactNode;
  /** It can be dismissed. */
  isAlert?: boolean;
};

/** For a need whose fix is on another page. */
export function fixAt(href: string, action: string): Pick<Need, "href" | "fix"> {
  const fix = (
    <ButtonLink size="sm" href={href} scroll={!href.startsWith("?")}>
      {action}
    </ButtonLink>
  );
  return { href, fix };
}
