/** `hostname` as a URL gives it: lower case, with IPv4 in its plain form and IPv6 in brackets. */
function isLoopbackHost(hostname: string): boolean {
  return hostname === "localhost" || hostname === "[::1]" || /^127(\.\d{1,3}){3}$/.test(hostname);
}

export function isLoopbackUrl(address: string | null): boolean {
  return address !== null && URL.canParse(address) && isLoopbackHost(new URL(address).hostname);
}
