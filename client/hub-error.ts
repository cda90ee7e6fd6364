/** A request that the hub refused or, with the code `unreachable`, never answered. */
export class HubError extends Error {
  override readonly name = "HubError";

  constructor(
    readonly code: string,
    message: string,
    readonly status?: number,
  ) {
    super(message);
  }

  /** Whether the same request may succeed later. */
  get isTransient(): boolean {
    return this.status === undefined || this.status >= 500 || this.status === 408 || this.status === 429;
  }
}

export function isTransient(error: unknown): error is HubError & { isTransient: true } {
  return error instanceof HubError && error.isTransient;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
