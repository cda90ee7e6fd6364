import { expect, test, vi } from "vitest";
import { newId } from "@/server/db/ids";
import { EXPORT_BATCH, exportCrossings } from "@/server/ledger/queries/export-crossings";
import { CROSSINGS } from "@/server/ledger/tables";
import { OWNER_TOKEN, testServer } from "@/tests/support/server";
import { onBothDatabases } from "@/tests/support/storage";

async function serverWith(dialect, changes) {
  const server = await testServer(dialect);
  const at = Date.parse("2027-01-01T00:00Z");
  const usual = { at, outcome: "crossed", toModel: "a:b", toLane: "paid", cause: "timeout", ceiling: "paid" };
  const rows = changes.map((change) => ({
    id: newId(at),
    project: "docs",
    revision: 1,
    ...usual,
    ...change,
  }));
  await server.core.db.upsertMany(server.prisma, CROSSINGS, rows);
  const download = (query) =>
    fetch(`${server.url}/api/crossings/export?${query}`, {
      headers: { authorization: `Bearer ${OWNER_TOKEN}` },
    });
  return { ...server, rows, download };
}

onBothDatabases("the export of crossings", (dialect) => {
  test("holds every match once, newest first, and reads a batch only when it is asked for", async () => {
    const many = Array.from({ length: EXPORT_BATCH * 20 + 3 }, (_, n) => ({
      cause: n === 7 ? "stalled" : "timeout",
    }));
    const { rows, download, prisma } = await serverWith(dialect, many);
    const ids = rows.filter(({ cause }) => cause === "timeout").map(({ id }) => id);
    const exported = await (await download("format=json&cause=timeout&utcOffsetH=-5")).json();
    expect(exported.map(({ id }) => id)).toEqual(ids.reverse());
    expect(await (await download("format=json&outcome=blocked")).json()).toEqual([]);

    const findMany = vi.fn((args) => prisma.crossing.findMany(args));
    const counted = { $queryRaw: prisma.$queryRaw.bind(prisma), crossing: { findMany } };
    const text = exportCrossings(counted, { range: "all" }, "csv", Date.now());
    await text.next();
    await text.next();
    expect(findMany).toHaveBeenCalledOnce();
  });

  test("stays valid JSON when retention prunes what it had yet to send", async () => {
    const { prisma } = await serverWith(dialect, Array(EXPORT_BATCH * 2).fill({}));
    let text = "";
    for await (const piece of exportCrossings(prisma, { range: "all" }, "json", Date.now())) {
      text += piece;
      if (piece.includes("docs")) await prisma.crossing.deleteMany();
    }
    expect(JSON.parse(text)).toHaveLength(EXPORT_BATCH);
  });

  test("a name that a spreadsheet would run stays text, and a bad filter is named", async () => {
    const agents = ['=SUM(1,"2")', "+1", "-1", "@x", "写作 🙂"];
    const { download } = await serverWith(
      dialect,
      agents.map((agent) => ({ agent, costNanos: 1n })),
    );
    const response = await download("");
    expect(response.headers.get("content-disposition")).toBe('attachment; filename="crossings.csv"');
    const [head, ...lines] = Buffer.from(await response.arrayBuffer())
      .toString()
      .trimEnd()
      .split("\n");
    expect(head).toMatch(/^\ufeffid,at,.*,agent,taskId,revision,costUsd$/);
    expect(lines.reverse().map((line) => line.split(",docs,")[1])).toEqual(
      ['"\'=SUM(1,""2"")"', "'+1", "'-1", "'@x", "写作 🙂"].map((cell) => `${cell},,1,0.000000001`),
    );
    const refusal = async (query) => (await (await download(query)).json()).error.message;
    expect(await refusal("format=xml")).toBe("The format is csv or json.");
    expect(await refusal("porject=docs")).toContain("porject");
    expect(await refusal("project=dosc")).toContain("dosc");
  });
});

onBothDatabases("the export of spend", (dialect) => {
  test("holds each agent's day once, however the batches fall, and names a bad filter", async () => {
    const { url, prisma } = await testServer(dialect);
    const sums = ["2027-01-01", "2027-01-03"].flatMap((day) =>
      Array.from({ length: EXPORT_BATCH * 3 }, (_, n) => ({
        day,
        project: `team-${n % 2}`,
        name: `${n % 3 ? "Agent " : "agent-"}${n}`,
      })),
    );
    const amounts = { facet: "agent", spenderId: 0n, attempts: 1, unpriced: 0, costNanos: 10_000_000n };
    await prisma.spendRollup.createMany({
      data: sums.flatMap((sum) => ["free", "paid"].map((lane) => ({ ...sum, ...amounts, lane }))),
    });
    const download = (query) =>
      fetch(`${url}/api/spend/export?${query}`, { headers: { authorization: `Bearer ${OWNER_TOKEN}` } });

    const bytes = await (await download("by=agent&days=3&lastDay=2027-01-03")).arrayBuffer();
    const [head, ...lines] = Buffer.from(bytes).toString().trimEnd().split("\n");
    expect(head).toBe("\ufeffday,project,agent,cost_usd,attempts,unpriced");
    expect(lines.sort()).toEqual(sums.map((sum) => `${Object.values(sum)},0.02,2,0`).sort());
    expect((await (await download("days=0")).json()).error.message).toContain("1 to 366 days");
  });
});
