import { Problem } from "@/common/errors";
import type { ClientRequest } from "./wire";

export function checkMessages({ body }: ClientRequest): void {
  if (!Array.isArray(body.outline.messages))
    throw new Problem("invalid", "The request needs `messages`, as an array.");
}
