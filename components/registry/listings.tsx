"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { RefreshCw } from "lucide-react";
import { toast } from "sonner";
import { describeDiscovery } from "@/common/registry/discovery";
import { useTRPC } from "@/components/shell/trpc";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Select } from "@/components/ui/input";
import { RelativeTime } from "@/components/ui/relative-time";
import { Truncate } from "@/components/ui/text";
import { useRefusal } from "@/components/ui/viewer";
import type { Outputs } from "@/server/api/trpc/router";
import { useEditing } from "./editing";
import type { Provider } from "./types";

type Listing = Outputs["registry"]["listings"][number];

const SCHEDULES: Record<number, string> = { 1: "Every hour", 24: "Every day", 168: "Every week" };

function LastListing({ listing }: { listing: Listing | undefined }) {
  if (listing?.problem)
    return (
      <p className="wrap-anywhere text-warn">
        Tried <RelativeTime at={listing.triedAt} />, and changed nothing. {listing.problem}
      </p>
    );
  return (
    <p className="text-muted">
      {listing?.listedAt ? (
        <>
          Listed <RelativeTime at={listing.listedAt} />
        </>
      ) : (
        "Never asked"
      )}
    </p>
  );
}

function ProviderListing({ provider, listing }: { provider: Provider; listing: Listing | undefined }) {
  const { name, discoverEveryH } = provider;
  const { saveInline } = useEditing();
  const discover = useMutation(
    useTRPC().registry.discover.mutationOptions({
      onSuccess: (result) => (result.problem ? toast.error : toast)(describeDiscovery(result)),
    }),
  );
  const schedules = discoverEveryH
    ? { [discoverEveryH]: `Every ${discoverEveryH} hours`, ...SCHEDULES }
    : SCHEDULES;
  const schedule = (hours: string) =>
    saveInline(
      { providers: [{ id: name, set: { discoverEveryH: hours || null }, seen: { discoverEveryH } }] },
      `Saved the schedule of ${name}.`,
    );
  return (
    <li className="flex flex-wrap items-center gap-x-3 gap-y-2 px-4 py-2">
      <div className="flex min-w-0 flex-1 basis-64 gap-x-3 max-sm:flex-col">
        <Truncate className="shrink-0 font-medium sm:w-36">{name}</Truncate>
        <LastListing listing={listing} />
      </div>
      <Select
        aria-label={`The schedule of ${name}`}
        className="w-40"
        disabled={useRefusal("policy:manage") !== undefined}
        value={discoverEveryH ?? ""}
        onChange={({ target }) => schedule(target.value)}
      >
        <option value="">Only on request</option>
        {Object.entries(schedules).map(([hours, label]) => (
          <option key={hours} value={hours}>
            {label}
          </option>
        ))}
      </Select>
      <Button
        icon={RefreshCw}
        needs="policy:manage"
        aria-label={`Discover the models of ${name}`}
        pending={discover.isPending}
        onClick={() => discover.mutate({ provider: name })}
      >
        Discover
      </Button>
    </li>
  );
}

export function Listings({ providers }: { providers: Provider[] }) {
  const { data } = useQuery(useTRPC().registry.listings.queryOptions());
  const listings = new Map(data?.map((listing) => [listing.provider, listing]));
  return (
    <Card>
      <ul aria-label="Listings" className="divide-y">
        {providers.map((provider) => (
          <ProviderListing key={provider.name} provider={provider} listing={listings.get(provider.name)} />
        ))}
      </ul>
    </Card>
  );
}
