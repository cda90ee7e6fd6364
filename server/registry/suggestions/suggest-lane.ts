import { isLoopbackUrl } from "@/common/addresses";
import type { Lane } from "@/common/lanes";
import type { ProviderFields } from "@/common/registry/fields";
import { PRESETS } from "@/common/registry/presets";
import type { ListedModel } from "@/server/registry/discovery/listed-model";
import { isCloudRelay } from "@/server/registry/effective-lane";
import { providerOf } from "@/server/registry/rows";

const PRIVATE_HOST =
  /^(?:[^.]+|(?:10|192\.168|172\.(?:1[6-9]|2\d|3[01]))(?:\.\d+)+|.+\.(?:internal|local|lan|home\.arpa))$/;

export interface LaneGuess {
  lane: Lane;
  reason: string;
  /** It looks local, but would count as paid until its provider is marked as own hardware. */
  needsOwnHardware?: boolean;
}

type Signs = Partial<Pick<ListedModel, "pricing">> & { remoteHost?: string | null };
type Host = Pick<ProviderFields, "baseUrl" | "ownHardware">;

const paid = (reason: string): LaneGuess => ({ lane: "paid", reason });

function byHost(provider: string, { baseUrl, ownHardware }: Host): LaneGuess | undefined {
  if (ownHardware) return { lane: "local", reason: "Its provider is marked as your own hardware." };
  // A cloud provider's name at a near address is a proxy.
  if (!baseUrl || PRESETS.get(provider)?.keyEnv) return undefined;
  if (isLoopbackUrl(baseUrl))
    return {
      lane: "local",
      reason: "It is served from this machine, so it is local unless that server is a proxy.",
    };
  if (!PRIVATE_HOST.test(new URL(baseUrl).hostname)) return undefined;
  const reason = `It is served from a private address, so it is local if ${provider} is your own hardware.`;
  return { lane: "local", reason, needsOwnHardware: true };
}

/** The lane that a model looks as if it is in. Only a person's confirmation assigns it. */
export function suggestLane(id: string, host: Host, { pricing, remoteHost }: Signs): LaneGuess {
  if (isCloudRelay(id, remoteHost)) return paid(`It is relayed to ${remoteHost ?? "a metered cloud"}.`);
  if (pricing === "priced") return paid("Its provider lists a price.");
  if (pricing === "variable") return paid("Its provider lists no fixed price.");
  if (id.endsWith(":free"))
    return {
      lane: "free",
      reason: `Its name ends in :free${pricing ? ", and it is listed at no charge" : ""}.`,
    };
  if (pricing === "zero")
    return paid("It is listed at zero a token, but so are models that charge by the item.");
  return byHost(providerOf(id), host) ?? paid("Nothing says that it is free.");
}
