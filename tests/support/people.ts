import { createTRPCClient, httpLink } from "@trpc/client";

export const PASSWORD = "correct horse battery";

/** A tRPC client that sends these headers; with none, it is nobody. */
export function clientWith(server, headers = {}) {
  return createTRPCClient({ links: [httpLink({ url: `${server.localUrl}/api/trpc`, headers })] });
}

export function linkToken(url) {
  return new URL(url).hash.slice(1);
}

export function postSignIn(server, email, password = PASSWORD, headers = {}) {
  return fetch(`${server.localUrl}/api/auth/sign-in/email`, {
    method: "POST",
    headers: { "content-type": "application/json", ...headers },
    body: JSON.stringify({ email, password }),
  });
}

/** Signs in as a browser does. `headers` holds the login cookie, and `api` sends it. */
export async function signIn(server, email, password = PASSWORD) {
  const response = await postSignIn(server, email, password);
  if (!response.ok) throw new Error(`Sign-in answered ${response.status}: ${await response.text()}`);
  const headers = { cookie: response.headers.getSetCookie()[0].split(";")[0] };
  return { id: (await response.json()).user.id, email, headers, api: clientWith(server, headers) };
}

/** A person who was invited with this role, has joined, and is signed in. */
export async function person(server, role, name = role) {
  const { url } = await server.api.people.invite.mutate({ label: name, role });
  const email = `${name}@example.com`;
  await clientWith(server).session.join.mutate({ token: linkToken(url), name, email, password: PASSWORD });
  return signIn(server, email);
}

/** A new API token of a signed-in person. `headers` holds it, and `api` sends it. */
export async function withToken(server, { api }) {
  const { id, token } = await api.tokens.create.mutate({ name: "laptop" });
  const headers = { authorization: `Bearer ${token}` };
  return { id, token, headers, api: clientWith(server, headers) };
}
