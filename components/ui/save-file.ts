/** Offers text to the person as a download. */
export function saveFile(name: string, type: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** The browser saves the stream itself, so no size of history has to fit in the page. */
export function saveFrom(path: string, filter: Record<string, string | number | undefined>): void {
  const given = Object.entries(filter).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, String(value)]],
  );
  Object.assign(document.createElement("a"), {
    href: `${path}?${new URLSearchParams(given)}`,
    download: "",
  }).click();
}
