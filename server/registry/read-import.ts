import { Problem } from "@/common/errors";
import type { Answers, Review } from "@/common/registry/litellm";
import { readRegistryFile } from "./file/read-registry-file";
import { Source } from "./file/source";
import { maskPlaceholders } from "./litellm/placeholders";
import { readLiteLlm } from "./litellm/read-litellm";
import type { Proposal } from "./plan";
import type { Registry } from "./rows";

export interface ImportInput extends Answers {
  text: string;
  reconfirm?: boolean;
}

/** A registry file, or LiteLLM's configuration, which is known by its `model_list`. */
export function readImport(
  input: ImportInput,
  before: Registry,
  today: string,
): Proposal & { review?: Review } {
  const { text, reconfirm, confirm, ownHardware } = input;
  const source = new Source(
    /^\uFEFF?[ \t]*["']?model_list["']?[ \t]*:/m.test(text) ? maskPlaceholders(text) : text,
  );
  if (Object.hasOwn(Object(source.data), "model_list")) return readLiteLlm(source, before, input, today);
  if (confirm?.length || ownHardware?.length)
    throw new Problem(
      "invalid",
      "Only a LiteLLM file has lanes and hardware to confirm. Write cost_lane and own_hardware in this one.",
    );
  return readRegistryFile(source, reconfirm);
}
