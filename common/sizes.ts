/** A limit in bytes, as the manual gives it. */
export function describeSize(bytes: number): string {
  return bytes < 2 ** 20 ? `${bytes / 2 ** 10} KB` : `${Math.floor(bytes / 2 ** 20)} MB`;
}
