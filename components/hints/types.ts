import type { Outputs } from "@/server/api/trpc/router";

export type Hints = Outputs["hints"]["list"];
export type Executor = Hints["executors"][number];
export type Advice = Outputs["hints"]["advice"];

/** A tool or a model. */
export type Hinted = Hints["models"][number] & Partial<Hints["tools"][number]>;
export type Kind = "tool" | "model";
