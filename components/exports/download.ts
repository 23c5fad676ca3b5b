/** Saves the answer as a file whatever it is, so a refusal never replaces the page. */
export function download(url: string): void {
  Object.assign(document.createElement("a"), { href: url, download: "" }).click();
}
