import { Client } from "undici";
import { Problem } from "@/common/errors";

const MAX_PAGES = 200;
const MAX_BYTES = 16 * 2 ** 20;
export const LISTING_TIMEOUT_MS = 30_000;

export function unlisted(reason: string): Problem {
  return new Problem("unavailable", reason);
}

function describeStatus(status: number): string {
  if (status < 400) return `It answered ${status}, a redirect, which is never followed. Correct its address.`;
  if (status === 401 || status === 403) return `It answered ${status}: check its credential.`;
  if (status === 404) return "It answered 404: it lists no models at this address.";
  return `It answered ${status}.`;
}

/**
 * Reads the pages of one listing from one origin. Its errors quote nothing that the provider or the HTTP library said,
 * since either may repeat the credential.
 */
export class ListingClient {
  private readonly client: Client;
  private pages = 0;
  private bytes = 0;

  constructor(
    private readonly origin: string,
    private readonly headers: Record<string, string>,
    private readonly signal: AbortSignal,
  ) {
    this.client = new Client(origin);
  }

  async get(url: URL): Promise<unknown> {
    if (url.origin !== this.origin)
      throw unlisted("Its next page is at another address, which is never followed.");
    if (++this.pages > MAX_PAGES) throw unlisted(`Its listing runs past ${MAX_PAGES} pages.`);
    try {
      return JSON.parse(await this.read(url));
    } catch (error) {
      if (error instanceof Problem) throw error;
      if (error instanceof SyntaxError) throw unlisted("Its answer is not JSON. Check its address.");
      throw unlisted(
        this.signal.aborted
          ? `Its listing did not arrive within ${LISTING_TIMEOUT_MS / 1000} seconds.`
          : `It could not be reached at ${this.origin}, or the connection broke.`,
      );
    }
  }

  close(): Promise<void> {
    return this.client.destroy();
  }

  private async read({ pathname, search }: URL): Promise<string> {
    const { client, headers, signal } = this;
    const { statusCode, body } = await client.request({
      method: "GET",
      path: pathname + search,
      headers,
      signal,
    });
    if (statusCode >= 300) {
      void body.dump().catch(() => {});
      throw unlisted(describeStatus(statusCode));
    }
    const chunks: Buffer[] = [];
    for await (const chunk of body) {
      this.bytes += chunk.length;
      if (this.bytes > MAX_BYTES) throw unlisted(`Its listing is larger than ${MAX_BYTES / 2 ** 20} MB.`);
      chunks.push(chunk);
    }
    return new TextDecoder().decode(Buffer.concat(chunks));
  }
}
