import { Pool } from "undici";

const AT_ONCE = 32;

/** Sends the requests that `make(index)` describes, and counts the replies by their error code, or `ok`. */
export async function flood(url, count, make) {
  const pool = new Pool(url, { connections: 2, pipelining: AT_ONCE });
  const codes = {};
  let next = 0;
  async function client() {
    while (next < count) {
      const { body, ...request } = make(next++);
      const reply = await pool.request({
        method: "POST",
        idempotent: true,
        blocking: false,
        ...request,
        body: JSON.stringify(body),
      });
      await reply.body.dump();
      const code = reply.headers["x-lanekeeper-error"] ?? (reply.statusCode < 300 ? "ok" : reply.statusCode);
      codes[code] = (codes[code] ?? 0) + 1;
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, client)).finally(() => pool.destroy());
  return codes;
}
