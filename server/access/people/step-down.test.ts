import { expect, test } from "vitest";
import { clientWith, linkToken, person } from "@/tests/support/people";
import { testServer } from "@/tests/support/server";
import { onBothDatabases } from "@/tests/support/storage";

onBothDatabases("stepping down", (dialect) => {
  test("the last owner is neither removed nor demoted, even when two leave at once", async () => {
    const server = await testServer(dialect);
    const { people } = server.api;
    const [ada, bob] = [await person(server, "owner", "ada"), await person(server, "owner", "bob")];
    await Promise.allSettled([
      people.remove.mutate({ id: ada.id }),
      people.setRole.mutate({ id: bob.id, role: "viewer" }),
    ]);
    const owners = (await people.list.query()).filter(({ role }) => role === "owner");
    expect(owners).toHaveLength(1);
    const { id } = owners[0];
    await expect(people.remove.mutate({ id })).rejects.toThrow("is the last owner");
    await expect(people.setRole.mutate({ id, role: "operator" })).rejects.toThrow("is the last owner");
  });

  test("a demoted owner's open invites die", async () => {
    const server = await testServer(dialect);
    const [ada, bob] = [await person(server, "owner", "ada"), await person(server, "owner", "bob")];
    const { url } = await bob.api.people.invite.mutate({ label: "spare", role: "owner" });
    await ada.api.people.setRole.mutate({ id: bob.id, role: "viewer" });
    await expect(clientWith(server).session.openLink.mutate({ token: linkToken(url) })).rejects.toThrow(
      "withdrawn",
    );
  });
});
