export type Row = string[];

/** The first column is set to the left and the others to the right. What a row has past the header is a remark. */
export function table(head: Row, rows: Row[]): string[] {
  const widths = head.map((title, at) =>
    rows.reduce((most, row) => Math.max(most, row[at]!.length), title.length),
  );
  const pad = (text: string, at: number): string =>
    at === 0 ? text.padEnd(widths[0]!) : text.padStart(widths[at] ?? 0);
  return ["", ...[head, ...rows].map((row) => row.map(pad).join("   ").trimEnd())];
}
