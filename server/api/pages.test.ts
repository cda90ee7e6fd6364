import { expect, test } from "vitest";
import { testServer } from "@/tests/support/server";

test("serves the built pages and nothing else from the disk", async () => {
  const { url } = await testServer("sqlite");
  for (const path of ["/", "/?range=7d", "/spend", "/spend/", "/spend?by=agent&next=/x"]) {
    const page = await fetch(url + path);
    expect([path, page.status, page.headers.get("content-encoding")]).toEqual([path, 200, "gzip"]);
    expect(page.headers.get("content-security-policy")).toContain("default-src 'self'");
    expect(page.headers.get("cache-control")).toContain("max-age=0");
    expect((await page.text()).includes("<title>Spend")).toBe(path.startsWith("/spend"));
  }

  const [script] = /\/_next\/static\/[^"]+\.js/.exec(await (await fetch(url)).text());
  const plain = await fetch(url + script, { headers: { "accept-encoding": "identity" } });
  expect(Object.fromEntries(plain.headers)).toMatchObject({
    "cache-control": expect.stringContaining("immutable"),
    "content-type": expect.stringContaining("javascript"),
  });
  expect(await plain.text()).toBe(await (await fetch(url + script)).text());

  for (const path of ["/nowhere", "/_next/static", "/..%2fpackage.json", "/spend.html.gz"]) {
    const missing = await fetch(url + path);
    expect([path, missing.status, missing.headers.get("content-type")]).toEqual([
      path,
      404,
      "text/html; charset=utf-8",
    ]);
  }
});
