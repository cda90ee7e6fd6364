"use client";

import type { ReactNode } from "react";
import { Button } from "./button";
import { Callout } from "./callout";
import { cn } from "./cn";

/** A grey stand-in; size it with `className`. */
export function Skeleton({ className }: { className?: string }) {
  return (
    <div
      role="status"
      aria-label="Loading"
      className={cn("h-48 rounded-lg bg-fg/4 motion-safe:animate-pulse", className)}
    />
  );
}

type QueryStateProps<Data> = {
  query: {
    data: Data | undefined;
    error: { message: string } | null;
    isFetching: boolean;
    refetch: () => unknown;
  };
  skeleton?: ReactNode;
  children: (data: Data) => ReactNode;
};

/** Renders a query's data, or else a skeleton, or its error with a retry. Data that a refresh failed to replace stays, marked. */
export function QueryState<Data>({ query, skeleton = <Skeleton />, children }: QueryStateProps<Data>) {
  const { data, error } = query;
  if (data === undefined && !error) return skeleton;
  return (
    <>
      {error && (
        <Callout
          tone={data === undefined ? "danger" : "warn"}
          title={data === undefined ? "This could not be loaded" : "This may be out of date"}
          action={
            <Button size="sm" pending={query.isFetching} onClick={() => query.refetch()}>
              Try again
            </Button>
          }
        >
          {error.message}
        </Callout>
      )}
      {data !== undefined && children(data)}
    </>
  );
}
