"use client";

import { useQueryClient } from "@tanstack/react-query";
import { useSubscription } from "@trpc/tanstack-react-query";
import { WifiOff } from "lucide-react";
import { useEffect, useState, useSyncExternalStore } from "react";
import { Banner } from "@/components/ui/callout";
import { createOutdater } from "./outdate";
import { useTRPC } from "./trpc";

const RETRY_MS = 2500;

function onVisibilityChange(listener: () => void) {
  document.addEventListener("visibilitychange", listener);
  return () => document.removeEventListener("visibilitychange", listener);
}

/** Keeps every query current through one subscription, and says so when it cannot. */
export function LiveConnection() {
  const trpc = useTRPC();
  const queryClient = useQueryClient();
  const [outdate] = useState(() => createOutdater(queryClient));
  const [down, setDown] = useState(false);
  // A browser allows six connections to a server, so hidden tabs give theirs up. Connecting again outdates everything.
  const visible = useSyncExternalStore(
    onVisibilityChange,
    () => !document.hidden,
    () => false,
  );
  const { status, reset } = useSubscription(
    trpc.live.changes.subscriptionOptions(undefined, {
      enabled: visible,
      onData: ({ topics }) => outdate(topics),
      // The server ends it when this person's access ends.
      onError: () => outdate(["people"]),
    }),
  );

  const missing = visible && status !== "pending";
  useEffect(() => {
    if (!missing) return setDown(false);
    // The browser gives up for good after an error status, such as a proxy's during a restart.
    const retry = setInterval(() => {
      setDown(true);
      reset();
      // The cause may be a login that has ended.
      void queryClient.invalidateQueries(trpc.session.pathFilter(), { cancelRefetch: false });
    }, RETRY_MS);
    return () => clearInterval(retry);
  }, [missing, reset, queryClient, trpc]);

  return (
    <div role="status" className="sticky top-12 z-20 bg-canvas md:top-0">
      {down && (
        <Banner tone="warn" icon={WifiOff}>
          <span className="font-medium">Not connected to the server.</span> This page may be out of date. It
          will catch up when the connection returns.
        </Banner>
      )}
    </div>
  );
}
