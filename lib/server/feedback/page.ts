/** Of rows read with a limit of `size + 1`: the page, and the cursor of the next. */
export function pageOf<Row>(
  rows: Row[],
  size: number,
  cursorOf: (row: Row) => number,
): { page: Row[]; next: number | null } {
  const last = rows[size - 1];
  return { page: rows.slice(0, size), next: last && rows.length > size ? cursorOf(last) : null };
}
