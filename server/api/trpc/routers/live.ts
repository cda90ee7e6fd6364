import { procedure, router } from "@/server/api/trpc/procedure";
import { watchTopics } from "@/server/events/watch-topics";

export const liveRouter = router({
  changes: procedure("read").subscription(async function* ({ ctx, signal }) {
    for await (const topics of watchTopics(ctx.core.events, signal)) yield { topics };
  }),
});
