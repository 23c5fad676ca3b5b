export const passInAddress = (): string | undefined =>
  new URLSearchParams(location.search).get("pass") ?? undefined;

export function showInAddress(passId: string | undefined): void {
  const shown = passInAddress();
  if (shown === passId) return;
  const url = new URL(location.href);
  if (passId) url.searchParams.set("pass", passId);
  else url.searchParams.delete("pass");
  url.searchParams.delete("step");
  history.replaceState(null, "", url);
}
