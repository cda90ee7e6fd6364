import { join } from "node:path";
import { expect, test } from "vitest";
import { runCli } from "@/tests/support/cli";
import { clientWith, linkToken, PASSWORD, person, postSignIn, signIn } from "@/tests/support/people";
import { testServer } from "@/tests/support/server";
import { onBothDatabases, scratchFolder } from "@/tests/support/storage";

const NEW = "ein neues Paßwort 🔑";

function resetByCli(server, email) {
  const { data, env } = server.storage;
  const store = env.LANEKEEPER_DATABASE_URL ? [] : ["--data", data];
  return runCli(server, ["reset-password", email, ...store, "--json"], { env });
}

onBothDatabases("passwords", (dialect) => {
  test("a change needs the current one, and ends every other login", async () => {
    const server = await testServer(dialect);
    const here = await person(server, "viewer");
    const there = await signIn(server, here.email);
    const { changePassword } = here.api.session;
    await expect(changePassword.mutate({ current: "wrong", password: NEW })).rejects.toThrow("is wrong");
    await changePassword.mutate({ current: PASSWORD, password: NEW });
    expect((await here.api.session.current.query()).viewer.id).toBe(here.id);
    expect((await there.api.session.current.query()).viewer).toBeNull();
    expect((await postSignIn(server, here.email, PASSWORD)).status).toBe(401);
    expect((await postSignIn(server, here.email, NEW)).status).toBe(200);
  });

  test("the CLI's reset link works once, and ends every login", async () => {
    const server = await testServer(dialect);
    const owner = await person(server, "owner");
    expect((await resetByCli(server, "typo@example.com")).stderr).toContain(
      "The owners are: owner@example.com.",
    );
    const { url } = JSON.parse((await resetByCli(server, "Owner@example.com")).stdout);
    expect(url).toContain(`${server.url}/reset#`);
    const reset = () =>
      clientWith(server).session.resetPassword.mutate({ token: linkToken(url), password: NEW });
    await reset();
    await expect(reset()).rejects.toThrow("has been used");
    expect((await owner.api.session.current.query()).viewer).toBeNull();
    expect((await postSignIn(server, owner.email, NEW)).status).toBe(200);
  });
});

test("guessing the current password is limited too", async () => {
  const { api } = await person(await testServer("sqlite"), "viewer");
  const change = (current) => api.session.changePassword.mutate({ current, password: NEW });
  await Promise.allSettled(Array.from({ length: 10 }, () => change("wrong")));
  await expect(change(PASSWORD)).rejects.toThrow("Too many wrong passwords");
});

test("a mistyped data folder is named, not created", async () => {
  const data = join(scratchFolder(), "typo");
  const { stderr } = await runCli({}, ["reset-password", "a@example.com", "--data", data]);
  expect(stderr).toContain(`There is no database in ${data}`);
});
