import type { ReactNode } from "react";
import { HoldsBanner } from "@/components/holds/holds-banner";
import { LiveConnection } from "@/components/shell/live-connection";
import { DemoBanner, SessionGate } from "@/components/shell/session-gate";
import { Shell } from "@/components/shell/shell";

export default function DashboardLayout({ children }: { children: ReactNode }) {
  const banners = (
    <>
      <LiveConnection />
      <DemoBanner />
      <HoldsBanner />
    </>
  );
  return (
    <SessionGate>
      <Shell banners={banners}>{children}</Shell>
    </SessionGate>
  );
}
