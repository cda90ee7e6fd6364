/** Where `?next=` points, unless that is another site. */
export function destination(next: string | null, origin: string): string {
  const url = URL.parse(next ?? "/", origin);
  return url?.origin === origin ? url.href : origin;
}

export function enterDashboard(): void {
  location.replace(destination(new URLSearchParams(location.search).get("next"), location.origin));
}

export async function signIn(email: string, password: string): Promise<void> {
  const response = await fetch("/api/auth/sign-in/email", {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ email, password }),
  }).catch(() => undefined);
  if (response?.ok) return enterDashboard();
  if (response?.status === 400 || response?.status === 401)
    throw new Error("The email address or the password is wrong.");
  const body: { error?: { message: string } } | undefined = await response?.json().catch(() => undefined);
  throw new Error(body?.error?.message ?? "The server could not be reached.");
}
