import { expect, test } from "vitest";
import { clientWith, linkToken, PASSWORD, person, postSignIn } from "@/tests/support/people";
import { testServer } from "@/tests/support/server";

const EMAIL = "viewer@example.com";
const from = (address) => ({ "x-forwarded-for": address });

async function guess(server, times, headersFor) {
  const guesses = Array.from({ length: times }, (_, n) => postSignIn(server, EMAIL, "wrong", headersFor(n)));
  return (await Promise.all(guesses)).map(({ status }) => status).sort();
}

test("ten wrong passwords shut an address out for five minutes, whatever it claims to forward", async () => {
  const server = await testServer("sqlite");
  await person(server, "viewer");
  expect(await guess(server, 12, (n) => from(`192.0.2.${n}`))).toEqual([...Array(10).fill(401), 429, 429]);
  const refused = await postSignIn(server, EMAIL);
  expect((await refused.json()).error.message).toBe(
    "Too many wrong passwords: the limit is 10 in 5 minutes. Try again in 5 min.",
  );
  server.clock.advance(5 * 60_000);
  expect((await postSignIn(server, EMAIL)).status).toBe(200);
});

test("behind a trusted proxy, the address that the proxy saw is the one shut out", async () => {
  const server = await testServer("sqlite", { trustProxy: "127.0.0.1, 10.0.0.0/8" });
  await person(server, "viewer");
  expect(await guess(server, 11, (n) => from(`192.0.2.${n}, 2001:db8::${n + 1}`))).toContain(429);
  expect((await postSignIn(server, EMAIL, PASSWORD, from("198.51.100.7"))).status).toBe(200);
});

test.each(["true", "0.0.0.0/0"])("--trust-proxy refuses %s", async (trustProxy) => {
  await expect(testServer("sqlite", { trustProxy })).rejects.toThrow("--trust-proxy takes");
});

test.each([
  [undefined, false],
  ["https://lanes.example", true],
])("with the public URL %s, the cookie's Secure flag is %s", async (publicUrl, isSecure) => {
  const server = await testServer("sqlite", { publicUrl });
  await clientWith(server).session.join.mutate({
    token: linkToken(server.setupUrl),
    name: "a",
    email: EMAIL,
    password: PASSWORD,
  });
  const [cookie, ...flags] = (await postSignIn(server, EMAIL)).headers.getSetCookie()[0].split("; ");
  expect(flags).toEqual(expect.arrayContaining(["HttpOnly", "SameSite=Lax"]));
  expect(flags.includes("Secure")).toBe(isSecure);
  expect((await clientWith(server, { cookie }).session.current.query()).viewer.email).toBe(EMAIL);
});

test.each(["sign-up/email", "update-user", "change-password", "request-password-reset"])(
  "the library's %s route does not exist",
  async (route) => {
    const server = await testServer("sqlite");
    const init = { method: "POST", headers: { "content-type": "application/json" }, body: "{}" };
    expect((await fetch(`${server.url}/api/auth/${route}`, init)).status).toBe(404);
  },
);
