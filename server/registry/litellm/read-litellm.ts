import { Problem } from "@/common/errors";
import { groupBy } from "@/common/group-by";
import { chainFields, chainNameSchema, modelFields } from "@/common/registry/fields";
import type { Answers, Review } from "@/common/registry/litellm";
import type { Patch } from "@/common/registry/patch";
import { quote } from "@/common/registry/values";
import { defined } from "@/server/registry/facts";
import type { Source } from "@/server/registry/file/source";
import { type Proposal, propose } from "@/server/registry/plan";
import type { Registry } from "@/server/registry/rows";
import { Providers } from "./providers";
import { type Deployment, readDeployments } from "./read-deployments";
import { readAliases, readFallbacks } from "./read-fallbacks";
import { guessLanes, questionsFor, refuseStrayAnswers } from "./review";
import { Reading, Settings } from "./settings";
import { toChains } from "./to-chains";

/** A name that no chain can have is changed as little as it must be. */
function chainNameFor(group: string, { notes }: Reading, isTaken: (name: string) => boolean): string {
  if (chainNameSchema.safeParse(group).success) return group;
  let name =
    group
      .normalize("NFD")
      .replace(/\p{M}/gu, "")
      .replace(/[^\w./@+-]+/g, "-")
      .replace(/^\W+|-+$/g, "")
      .slice(0, 100) || "group";
  while (isTaken(name)) name += "_";
  notes.add(`The name ${quote(group)}, which a chain cannot have: clients must ask for ${name}.`);
  return name;
}

function chainEntries(
  chains: Map<string, Deployment[]>,
  router: Settings,
  general: Settings,
): Patch["chains"] {
  const { retries, cooldownS, aliases: aliasesSchema } = chainFields.shape;
  const settings = {
    retries: router.read("num_retries", retries) ?? general.read("num_retries", retries),
    cooldownS: router.read("cooldown_time", cooldownS) ?? general.read("cooldown_time", cooldownS),
  };
  const { reading } = router;
  const aliases = readAliases(router);
  for (const [alias, group] of aliases)
    if (!chains.has(group)) reading.notes.add(`The alias ${alias}: no group is named ${group}.`);
  const taken = new Set(chains.keys());
  return [...chains].map(([group, members]) => {
    const id = chainNameFor(group, reading, (name) => taken.has(name));
    taken.add(id);
    const own = aliases.filter(([, target]) => target === group).map(([alias]) => alias);
    // A group such as `claude-*` catches every name that matches it.
    if (group.includes("*")) own.push(group);
    const path = [...router.path, "model_group_alias"];
    const set = {
      ...settings,
      aliases: own.length > 0 ? reading.source.read(path, aliasesSchema, own) : undefined,
    };
    return { id, set: { ...defined(set), models: members.map((member) => member.id) } };
  });
}

/** Reads a LiteLLM `config.yaml` into a patch. It assigns no lane that `answers` does not confirm. */
export function readLiteLlm(
  source: Source,
  before: Registry,
  answers: Answers,
  today: string,
): Proposal & { review: Review } {
  const reading = new Reading(source);
  const file = new Settings(reading, [], source.data, "the top level");
  const [router, general] = [file.within("router_settings"), file.within("litellm_settings")];
  file.within("general_settings");
  const providers = new Providers(before, reading.notes);
  const { timeoutS } = modelFields.shape;
  const deployments = readDeployments(
    file,
    providers,
    router.read("timeout", timeoutS) ?? general.read("request_timeout", timeoutS),
  );
  const chains = toChains(deployments, readFallbacks([router, general]), reading.notes);
  const chainPatch = chainEntries(chains, router, general);
  if (source.refusal()) throw new Problem("invalid", source.refusal());

  const guesses = guessLanes(before, providers.entries, deployments);
  const questions = questionsFor(before, chains, guesses);
  const unpaid = [...guesses].filter(([, { lane }]) => lane !== "paid").map(([id]) => id);
  refuseStrayAnswers(
    answers,
    unpaid,
    providers.entries.map(({ id }) => id),
  );
  const [confirmed, owned] = [new Set(answers.confirm), new Set(answers.ownHardware)];
  const verdicts = new Map(
    questions.lanes
      .filter(({ id }) => confirmed.has(id))
      .map(({ id, lane, reason }) => [id, { lane, evidence: reason, verifiedOn: today }]),
  );

  const models = [...groupBy(deployments, ({ id }) => id)].map(([id, same]) => {
    const verdict = verdicts.get(id);
    const lane = verdict?.lane ?? before.models.get(id)?.lane ?? "paid";
    // LiteLLM's users price free models to see what they save. Here a price would make one paid.
    if (lane !== "paid" && same.some(({ prices }) => prices.priceIn || prices.priceOut))
      reading.notes.add("The prices of models that you have confirmed as free or local.");
    const facts = same
      .toReversed()
      .flatMap(({ limits, prices }) => (lane === "paid" ? [limits, prices] : [limits]));
    return { id, set: Object.assign({}, ...facts, verdict) };
  });
  const providerPatch = providers.entries.map(({ id, set }) => ({
    id,
    set: owned.has(id) ? { ...set, ownHardware: true } : set,
  }));
  return {
    ...propose({ providers: providerPatch, models, chains: chainPatch }),
    review: {
      ...questions,
      placeholders: [...reading.placeholders].sort(),
      leftBehind: [...reading.notes, ...reading.unread()],
    },
  };
}
