import { Transform } from "node:stream";
import type { FastifyRequest, preParsingHookHandler } from "fastify";
import type { Caller } from "@/server/access/caller";
import { type BodyRoom, UNCOUNTED_BODY_BYTES } from "@/server/gateway/body-room";
import { MAX_BODY_BYTES } from "@/server/gateway/limits";

/** Claims room for a large body before it is read, and for one of unknown length as it arrives. */
export function guardBodies(
  room: BodyRoom,
  callerOf: (request: FastifyRequest) => Caller,
): preParsingHookHandler {
  return (request, reply, payload, done) => {
    const { headers } = request;
    if (headers["transfer-encoding"] === undefined) {
      const bytes = Number(headers["content-length"]);
      // One past the limit is refused for its size, which no retry will mend.
      if (bytes > UNCOUNTED_BODY_BYTES && bytes <= MAX_BODY_BYTES)
        room.enter(callerOf(request), reply.raw)(bytes);
      return done(null, payload);
    }
    const claim = room.enter(callerOf(request), reply.raw);
    const counted = new Transform({
      transform(chunk: Buffer, _encoding, pass) {
        try {
          claim(chunk.length);
        } catch (problem) {
          return pass(problem as Error);
        }
        pass(null, chunk);
      },
    });
    // The parser stops listening once it has refused a body, and the rest must still be read and dropped.
    counted.on("error", () => payload.resume());
    reply.raw.once("close", () => counted.destroy());
    done(null, payload.pipe(counted));
  };
}
