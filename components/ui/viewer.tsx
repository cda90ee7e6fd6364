"use client";

import { createContext, use } from "react";
import { can, type Permission, type Role, roleNeeded } from "@/common/permissions";

type Viewer = { id: string; name: string; email: string | null; role: Role };

export const ViewerContext = createContext<Viewer | null>(null);

/** The signed-in person; null outside the dashboard. */
export function useViewer(): Viewer | null {
  return use(ViewerContext);
}

/** Why the viewer may not do this ("Needs the owner role."), or undefined when they may. */
export function useRefusal(needs: Permission | undefined): string | undefined {
  const viewer = useViewer();
  return needs && !(viewer && can(viewer.role, needs)) ? roleNeeded(needs) : undefined;
}
