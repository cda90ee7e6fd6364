"use client";

import { useSyncExternalStore } from "react";
import { formatRelative, formatTime } from "./format";
import { None } from "./text";

const clock = new EventTarget();
if (typeof window !== "undefined") setInterval(() => clock.dispatchEvent(new Event("tick")), 1000);

function onTick(listener: () => void) {
  clock.addEventListener("tick", listener);
  return () => clock.removeEventListener("tick", listener);
}

/** "5m ago", kept current, with the exact time on hover. `at` is an ISO string; null shows a dash. */
export function RelativeTime({ at }: { at: string | null | undefined }) {
  const text = useSyncExternalStore(
    onTick,
    () => at && formatRelative(at, Date.now()),
    () => null,
  );
  if (!at) return <None />;
  return (
    <time dateTime={at} title={formatTime(at)} className="whitespace-nowrap tabular-nums">
      {text}
    </time>
  );
}
