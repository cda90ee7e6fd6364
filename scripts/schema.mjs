import { readdirSync, readFileSync } from "node:fs";

export const DIALECTS = ["sqlite", "postgresql"];

export function readModels() {
  return readdirSync("prisma/schema")
    .sort()
    .map((file) => readFileSync(`prisma/schema/${file}`, "utf8"))
    .join("\n");
}

/** Enums are there for the types. Both dialects store them as text, so that raw SQL needs no casts. */
function enumsAsText(models) {
  const names = [...models.matchAll(/^enum (\w+)/gm)].map((match) => match[1]);
  const field = new RegExp(`^( +\\w+ +)(?:${names.join("|")})\\b(.*)$`, "gm");
  return models
    .replace(/^enum \w+ \{[^}]*\}/gm, "")
    .replace(field, (_, name, rest) => `${name}String${rest.replace(/@default\((\w+)\)/, '@default("$1")')}`);
}

export function schemaFor(dialect, models) {
  const body = dialect === "postgresql" ? enumsAsText(models) : models;
  // V8 needs far less memory to optimise the small query compiler, and Prisma caches its plans.
  const generator = `generator client {\n  provider = "prisma-client"\n  compilerBuild = "small"\n  output = "./${dialect}"\n  previewFeatures = ["partialIndexes"]\n}`;
  return `${generator}\n\ndatasource db {\n  provider = "${dialect}"\n}\n\n${body}`;
}
