export const passInAddress = (): string | undefined =>
  new URLSearchParams(location.search).get("pass") ?? undefined;

export function showInAddress(passId: string | undefined): void {
  // A pass can finish loading just after the person has left for another page.
  if (!location.pathname.startsWith("/work/") || passInAddress() === passId) return;
  const url = new URL(location.href);
  if (passId) url.searchParams.set("pass", passId);
  else url.searchParams.delete("pass");
  url.searchParams.delete("step");
  // Given its own state back, Next's router renders nothing.
  history.replaceState(history.state, "", url);
}
