import type { ServerResponse } from "node:http";
import { getHeapStatistics } from "node:v8";
import { Problem } from "@/common/errors";
import { describeSize } from "@/common/sizes";
import type { Caller } from "@/server/access/caller";
import { sharersOf } from "@/server/access/sharers";
import type { JsonBody } from "./json-body";
import { MAX_BODY_BYTES } from "./limits";
import { COMMITTED } from "./responder";

/** A smaller body costs little more than its connection. */
export const UNCOUNTED_BODY_BYTES = 64 * 1024;
/** Parsed, `{}` takes 64 bytes of the heap and its translation as many again. */
const VALUE_BYTES = 32;
/** A parsed body and its translation can take four times its bytes on the heap. */
const HEAP_SHARE = 1 / 8;

/** The memory for the request bodies of calls in flight. No agent or key can take all of it. */
export class BodyRoom {
  private readonly roomBytes = Math.max(4 * MAX_BODY_BYTES, getHeapStatistics().heap_size_limit * HEAP_SHARE);
  private readonly held = new Map<string, number>();

  /** A body of many small values takes far more memory than its bytes. */
  claimValues(caller: Caller, response: ServerResponse, { valueCount }: JsonBody): void {
    const bytes = valueCount * VALUE_BYTES;
    if (bytes > UNCOUNTED_BODY_BYTES) this.enter(caller, response)(bytes);
  }

  /** Returns how to claim bytes, until the response closes or its stream is committed. That throws when there is no room. */
  enter(caller: Caller, response: ServerResponse): (bytes: number) => void {
    const { held, roomBytes } = this;
    const { key, agent } = sharersOf(caller);
    const shares = [
      { id: agent, who: "agent", limitBytes: roomBytes / 2 },
      { id: key, who: "key", limitBytes: (roomBytes * 3) / 4 },
      { id: "", who: "server", limitBytes: roomBytes },
    ];
    let claimed = 0;
    const add = (bytes: number) => {
      claimed += bytes;
      for (const { id } of shares) {
        const sum = (held.get(id) ?? 0) + bytes;
        if (sum > 0) held.set(id, sum);
        else held.delete(id);
      }
    };
    const leave = () => add(-claimed);
    response.once("close", leave).once(COMMITTED, leave);
    return (bytes) => {
      if (response.destroyed) return;
      const full = shares.find(({ id, limitBytes }) => (held.get(id) ?? 0) + bytes > limitBytes);
      if (!full) return add(bytes);
      add(-claimed);
      response.setHeader("retry-after", "2");
      throw new Problem(
        "rate_limited",
        `This ${full.who} is limited to ${describeSize(full.limitBytes)} of request bodies in flight. Try again when a call has ended.`,
      );
    };
  }
}
