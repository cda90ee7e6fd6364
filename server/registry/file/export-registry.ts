import { DUMP_SCHEMA, dump, realMapTag } from "js-yaml";
import type { ExportFormat } from "@/common/registry/patch";
import type { Registry } from "@/server/registry/rows";
import { writeModelRegistry } from "./write-model-registry";
import { writeRegistryFile } from "./write-registry-file";

const WRITERS = { lanekeeper: writeRegistryFile, model_registry: writeModelRegistry };

export function exportRegistry(registry: Registry, format: ExportFormat, asJson: boolean): string {
  const file = WRITERS[format](registry);
  if (!asJson) return dump(file, { lineWidth: -1, noRefs: true, schema: DUMP_SCHEMA.withTags(realMapTag) });
  return `${JSON.stringify(file, (_, value) => (value instanceof Map ? Object.fromEntries(value) : value), 2)}\n`;
}
