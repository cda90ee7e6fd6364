import { fields, type JsonObject, textOf } from "@/server/gateway/json";
import type { RoutedModel } from "@/server/routing/policy";
import type { Obstacle } from "./wire";

/** What a request asks of its provider beyond running the model. */
export interface Extras {
  providerTools: JsonObject[];
  /** Some routers charge for parsing a file. */
  hasFile: boolean;
}

/**
 * A type as a refusal names it: without its date, in which a client could read a status such as 503 and retry, and
 * without what a body's outline garbles.
 */
export function typeName(type: unknown): string {
  return `\`${textOf(type)
    .slice(0, 64)
    .replace(/_\d+$/, "")
    .replace(/[^ -~]+/g, "…")}\``;
}

function callsAnotherModel(tool: JsonObject): boolean {
  const namesModel = (settings: JsonObject) => Object.keys(settings).some((name) => /models?$/i.test(name));
  return (
    /advisor|subagent|fusion|image_generation/.test(textOf(tool.type)) ||
    namesModel(tool) ||
    namesModel(fields(tool.parameters))
  );
}

/** In no lane may a tool bring in a model that the planner did not choose, and in the free lane nothing may have a fee. */
export function extrasObstacle(model: RoutedModel, { providerTools, hasFile }: Extras): Obstacle | undefined {
  const sideDoor = providerTools.find(callsAnotherModel);
  if (sideDoor) return `is not sent the tool ${typeName(sideDoor.type)}, which would call another model`;
  if (model.lane !== "free") return undefined;
  const [tool] = providerTools;
  if (tool) return `is free, but the provider-run tool ${typeName(tool.type)} may have a fee`;
  return hasFile ? "is free, but reading an attached file may have a fee" : undefined;
}
