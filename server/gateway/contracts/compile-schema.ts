import { Ajv, type Options, type ValidateFunction } from "ajv";
import { Ajv2019 } from "ajv/dist/2019.js";
import { Ajv2020 } from "ajv/dist/2020.js";
import { RE2JS } from "re2js";
import type { JsonObject } from "@/server/gateway/json";

/** RE2 takes time in proportion to the text, whatever the pattern. Ajv tells patterns apart by `toString`. */
function linearRegExp(pattern: string) {
  const compiled = RE2JS.compile(RE2JS.translateRegExp(pattern));
  return { test: (text: string) => compiled.test(text), toString: () => pattern };
}

const OPTIONS: Options = {
  strict: false,
  logger: false,
  meta: false,
  validateSchema: false,
  validateFormats: false,
  messages: false,
  inlineRefs: false,
  ownProperties: true,
  // In binary, 0.07 is not quite a multiple of 0.01.
  multipleOfPrecision: 6,
  code: { optimize: false, regExp: Object.assign(linearRegExp, { code: "" }) },
};

/** Each schema has an Ajv of its own, so it can refer to nothing but itself. Throws for one that cannot be compiled. */
export function compileSchema(schema: JsonObject): ValidateFunction {
  const draft = String(schema.$schema);
  const Draft = draft.includes("draft-0") ? Ajv : draft.includes("2019") ? Ajv2019 : Ajv2020;
  return new Draft(OPTIONS).compile({ ...schema, $async: false });
}
