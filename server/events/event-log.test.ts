import { expect, test, vi } from "vitest";
import { testServer } from "@/tests/support/server";
import { onBothDatabases, onPostgresql } from "@/tests/support/storage";

function append({ core: { db, events } }, subject, beforeCommit = async () => {}) {
  return db.transaction(async (tx) => {
    await events.append(tx, { topic: "agents", revision: null, subjects: [subject] });
    await beforeCommit(tx);
  });
}

/** The subjects that a server's subscribers are given, in order. */
function listen({ core }) {
  const heard = [];
  core.events.subscribe(({ events, missedSome }) => {
    heard.push(...(missedSome ? ["missed some"] : []), ...events.flatMap(({ subjects }) => subjects));
  });
  return heard;
}

onPostgresql("the event log", () => {
  test("gives every replica each committed event once and in one order, however writers overlap", async () => {
    const first = await testServer("postgresql");
    const replicas = [first, await testServer("postgresql", { storage: first.storage })];
    const heard = replicas.map(listen);
    const read = () => Promise.all(replicas.map(({ core }) => core.events.applyCommitted()));
    const committed = [];
    async function write(writer) {
      for (let n = 0; n < 10; n++) {
        const subject = `${writer}.${n}`;
        // Slow commits let later events overtake, and rollbacks leave gaps, if the log allows either.
        const linger = async (tx) => {
          if ((writer + n) % 3 === 0) await tx.$executeRaw`SELECT pg_sleep(0.02)`;
          if (n % 5 === 4) throw new Error("rolled back");
        };
        const [{ status }] = await Promise.allSettled([append(replicas[writer % 2], subject, linger)]);
        if (status === "fulfilled") committed.push(subject);
        await read();
      }
    }
    await Promise.all([0, 1, 2, 3, 4, 5].map(write));
    expect(committed).toHaveLength(48);
    expect(heard[0].toSorted()).toEqual(committed.toSorted());
    expect(heard[1]).toEqual(heard[0]);
  });
});

onBothDatabases("the event log", (dialect) => {
  test("delivers again what a subscriber failed on, and vouches for nothing until then", async () => {
    const server = await testServer(dialect);
    const { events } = server.core;
    const failing = vi.fn().mockRejectedValue(new Error("cannot reload"));
    events.subscribe(failing);
    const heard = listen(server);
    await append(server, "a");
    await events.applyCommitted();
    expect([events.isCurrent, heard]).toEqual([false, []]);
    failing.mockResolvedValue();
    await events.applyCommitted();
    expect([events.isCurrent, heard]).toEqual([true, ["a"]]);
  });
});
