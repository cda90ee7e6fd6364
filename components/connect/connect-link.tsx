"use client";

import { Plug } from "lucide-react";
import { ButtonLink } from "@/components/ui/button";

export function ConnectLink({ variant = "primary" }: { variant?: "primary" | "secondary" }) {
  return (
    <ButtonLink href="/connect" variant={variant} icon={Plug}>
      Connect an agent
    </ButtonLink>
  );
}
