// A backup is gzipped JSON lines: the head; for each table its heading, then an array for each row; and the end.
import { z } from "zod";

export const FORMAT = "lanekeeper-backup-1";

export const headSchema = z.object({
  format: z.literal(FORMAT),
  takenAt: z.iso.datetime(),
  migrations: z.array(z.string()).min(1),
});
export type Head = z.infer<typeof headSchema>;

export const markSchema = z.union([
  z.object({ table: z.string(), columns: z.array(z.string()) }),
  z.object({ endAfterRows: z.int() }),
]);
export type Mark = z.infer<typeof markSchema>;
