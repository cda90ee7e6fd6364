"use client";

import { skipToken, useQuery } from "@tanstack/react-query";
import { isTRPCClientError } from "@trpc/client";
import { useSyncExternalStore } from "react";
import { useTRPCClient } from "@/components/shell/trpc";
import { ButtonLink } from "@/components/ui/button";
import { QueryState } from "@/components/ui/query-state";
import { AuthHeading } from "./auth-form";
import { JoinForm } from "./join-form";
import { ResetForm } from "./reset-form";

function onHashChange(listener: () => void) {
  addEventListener("hashchange", listener);
  return () => removeEventListener("hashchange", listener);
}

/** The page behind a set-up, invite or reset link, whose secret is the address's fragment. */
export function OneTimeLink() {
  const { session } = useTRPCClient();
  const token = useSyncExternalStore(
    onHashChange,
    () => location.hash.slice(1),
    () => undefined,
  );
  const link = useQuery({
    queryKey: ["link", token],
    queryFn: token === undefined ? skipToken : () => session.openLink.mutate({ token }),
    // Using the link kills it, and a second look would say so while the person is being signed in.
    staleTime: "static",
  });

  if (isTRPCClientError(link.error) && link.error.data?.code === "NOT_FOUND")
    return (
      <div className="flex flex-col gap-4">
        <AuthHeading title="Ask for a new link">{link.error.message}</AuthHeading>
        <ButtonLink href="/login">Sign in</ButtonLink>
      </div>
    );
  return (
    <QueryState query={link}>
      {(found) =>
        found.purpose === "reset" ? (
          <ResetForm token={token ?? ""} />
        ) : (
          <JoinForm token={token ?? ""} link={found} />
        )
      }
    </QueryState>
  );
}
