import { Problem } from "@/common/errors";
import { didYouMean } from "@/common/near-names";
import type { Answers, Review } from "@/common/registry/litellm";
import type { Patch } from "@/common/registry/patch";
import { providerOf, type Registry } from "@/server/registry/rows";
import { type LaneGuess, suggestLane } from "@/server/registry/suggestions/suggest-lane";
import type { Deployment } from "./read-deployments";

/** The lane that each model of the file is curated in, or else looks as if it is in. */
export function guessLanes(before: Registry, providers: Patch["providers"], deployments: Deployment[]) {
  const addresses = new Map(providers.map(({ id, set }) => [id, set.baseUrl ?? null]));
  return new Map(
    deployments.map(({ id }): [string, LaneGuess] => {
      const [stored, provider] = [before.models.get(id), providerOf(id)];
      const ownHardware = before.providers.get(provider)?.ownHardware ?? false;
      const guess = suggestLane(
        id,
        { baseUrl: addresses.get(provider) ?? null, ownHardware },
        stored ?? { remoteHost: null },
      );
      return [id, { ...guess, lane: stored?.lane ?? guess.lane }];
    }),
  );
}

function findCrossings(
  chains: Map<string, Deployment[]>,
  guesses: Map<string, LaneGuess>,
): Review["crossings"] {
  const looksPaid = ({ id }: Deployment) => guesses.get(id)?.lane === "paid";
  return [...chains].flatMap(([chain, members]) => {
    const from = members.find((member) => !looksPaid(member));
    const to = from ? members.slice(members.indexOf(from)).filter(looksPaid) : [];
    return from && to.length > 0 ? [{ chain, from: from.id, to: to.map(({ id }) => id) }] : [];
  });
}

/** What the owner is asked about, and warned of. */
export function questionsFor(
  before: Registry,
  chains: Map<string, Deployment[]>,
  guesses: Map<string, LaneGuess>,
): Pick<Review, "lanes" | "hardware" | "crossings"> {
  const unpaid = [...guesses].filter(([, { lane }]) => lane !== "paid");
  return {
    lanes: unpaid
      .filter(([id]) => !before.models.get(id)?.lane)
      .map(([id, { lane, reason }]) => ({ id, lane, reason })),
    hardware: [
      ...new Set(unpaid.filter(([, guess]) => guess.needsOwnHardware).map(([id]) => providerOf(id))),
    ],
    crossings: findCrossings(chains, guesses),
  };
}

export function refuseStrayAnswers(
  { confirm = [], ownHardware = [] }: Answers,
  unpaid: string[],
  providers: string[],
): void {
  const questions = [
    [confirm, unpaid, "model that looks free or local"],
    [ownHardware, providers, "provider"],
  ] as const;
  for (const [answers, names, what] of questions) {
    const known = new Set(names);
    const stray = answers.find((answer) => !known.has(answer));
    if (stray !== undefined)
      throw new Problem("invalid", `The file has no ${what} named ${stray}.${didYouMean(stray, known)}`);
  }
}
