"use client";

import { useQuery } from "@tanstack/react-query";
import { CirclePause } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import { describeTarget, HOLD_SCOPES } from "@/common/holds";
import { useTRPC } from "@/components/shell/trpc";
import { Banner } from "@/components/ui/callout";
import { plural } from "@/components/ui/format";
import { RelativeTime } from "@/components/ui/relative-time";
import { UserText } from "@/components/ui/text";
import { ReleaseButton } from "./release-button";

/** Says who holds what and why: the widest hold, and a count of the others. */
export function HoldsBanner() {
  const { data = [] } = useQuery(useTRPC().holds.active.queryOptions());
  const isListed = usePathname() === "/holds";
  const [hold, ...others] = data.toSorted(
    (a, b) => HOLD_SCOPES.indexOf(a.scope) - HOLD_SCOPES.indexOf(b.scope),
  );
  if (!hold || isListed) return null;
  return (
    <Banner key={hold.id} tone="warn" icon={CirclePause} action={<ReleaseButton id={hold.id} />}>
      <p className="line-clamp-3">
        <span className="font-medium">
          <UserText>{hold.placedBy}</UserText> {hold.mode === "drain" ? "is draining" : "holds"}{" "}
          <UserText>{describeTarget(hold)}</UserText>:
        </span>{" "}
        <UserText>{hold.reason}</UserText>
        {hold.expiresAt && (
          <span className="text-muted">
            {" · ends "}
            <RelativeTime at={hold.expiresAt} />
          </span>
        )}
      </p>
      {others.length > 0 && (
        <Link href="/holds" className="link text-xs">
          {plural(others.length, "more hold")}
        </Link>
      )}
    </Banner>
  );
}
