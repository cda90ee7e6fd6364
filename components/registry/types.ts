import type { Outputs } from "@/server/api/trpc/router";

export type Registry = Outputs["registry"]["list"];
export type Model = Registry["models"][number];
export type Provider = Registry["providers"][number];
export type Chain = Registry["chains"][number];
export type Preview = Outputs["registry"]["previewEdit"];
export type Suggestion = Outputs["registry"]["suggestions"][number];
