import { z } from "zod";

const SECRET_PARAMETER = /key|token|secret|pass|auth|sig|^code$/i;
const ENDPOINT = /\/(chat\/completions|messages|responses)\/*$/;

// No message quotes the address: a wrong one may hold a credential.
function objection(text: string): string | undefined {
  const url = /^https?:\/\/[^\s#]{1,2000}$/i.test(text) && URL.canParse(text) ? new URL(text) : undefined;
  if (!url) return "The address must be an http or https URL, such as http://127.0.0.1:8000/v1.";
  if (url.username || url.password || [...url.searchParams.keys()].some((key) => SECRET_PARAMETER.test(key)))
    return "The address holds a credential, which everyone who can read the registry would see. Name an environment variable for it instead.";
  const endpoint = ENDPOINT.exec(url.pathname)?.[1];
  return endpoint && `The address must stop before /${endpoint}, which Lanekeeper adds itself.`;
}

/** Gives one spelling for each address, so that a trailing slash is no change of address. */
export const addressSchema = z
  .string("The address must be text.")
  .trim()
  .transform((text, context) => {
    const message = objection(text);
    if (message) {
      context.addIssue({ code: "custom", message });
      return z.NEVER;
    }
    const { origin, pathname, search } = new URL(text);
    return origin + pathname.replace(/\/+$/, "") + search;
  });
