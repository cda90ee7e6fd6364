// Only what the wrapper reads of a message. A line that is any other shape is passed on as it came.
import { z } from "zod";

export const META_PREFIX = "io.modelcontextprotocol/";

const id = z.union([z.string(), z.number()]);
const named = z.object({ name: z.string() });

const requestSchema = z.object({
  id: id.optional(),
  method: z.string(),
  params: z
    .looseObject({
      name: z.string().optional(),
      taskId: z.string().optional(),
      requestId: id.optional(),
      _meta: z.record(z.string(), z.unknown()).nullish(),
    })
    .default({}),
});

const replySchema = z.object({
  id,
  method: z.undefined().optional(),
  result: z
    .object({
      resultType: z.string().optional(),
      serverInfo: named.optional(),
      capabilities: z.object({ tools: z.unknown().optional() }).optional(),
      tools: z.array(named).optional(),
      nextCursor: z.string().nullish(),
      content: z.array(z.object({ text: z.string().optional() })).optional(),
      isError: z.boolean().nullish(),
      _meta: z.object({ "io.modelcontextprotocol/serverInfo": named.optional() }).nullish(),
    })
    .optional()
    .catch(undefined),
});

export type Request = z.output<typeof requestSchema>;
export type Result = NonNullable<z.output<typeof replySchema>["result"]>;

export const readRequest = (text: string) => requestSchema.parse(JSON.parse(text));
export const readReply = (text: string) => replySchema.parse(JSON.parse(text));
