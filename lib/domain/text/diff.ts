export interface Piece {
  kind: "same" | "removed" | "added";
  text: string;
}

/** Past this many comparisons, what differs is shown as replaced whole. */
const MAX_TABLE = 4_000_000;

const pieces = (kind: Piece["kind"], texts: string[]): Piece[] => texts.map((text) => ({ kind, text }));

function align(before: string[], after: string[]): Piece[] {
  const width = after.length + 1;
  if ((before.length + 1) * width > MAX_TABLE)
    return [...pieces("removed", before), ...pieces("added", after)];
  // The length of the longest common subsequence from each pair of positions on.
  const table = new Uint16Array((before.length + 1) * width);
  const common = (i: number, j: number): number => table[i * width + j] ?? 0;
  for (let i = before.length - 1; i >= 0; i--)
    for (let j = after.length - 1; j >= 0; j--)
      table[i * width + j] =
        before[i] === after[j] ? common(i + 1, j + 1) + 1 : Math.max(common(i + 1, j), common(i, j + 1));

  const found: Piece[] = [];
  let [i, j] = [0, 0];
  while (i < before.length && j < after.length) {
    const kind = before[i] === after[j] ? "same" : common(i + 1, j) >= common(i, j + 1) ? "removed" : "added";
    found.push({ kind, text: kind === "added" ? after[j]! : before[i]! });
    if (kind !== "added") i++;
    if (kind !== "removed") j++;
  }
  return [...found, ...pieces("removed", before.slice(i)), ...pieces("added", after.slice(j))];
}

function diff(before: string[], after: string[]): Piece[] {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return [
    ...pieces("same", before.slice(0, head)),
    ...align(before.slice(head, before.length - tail), after.slice(head, after.length - tail)),
    ...pieces("same", before.slice(before.length - tail)),
  ];
}

/** Neighbours of one kind are joined. */
export function diffWords(before: string, after: string): Piece[] {
  // A word keeps the space before it, so that the spaces of two unrelated sentences do not count as shared.
  const words = (text: string): string[] => text.match(/ ?[\p{L}\p{M}\p{N}]+|[^]/gu) ?? [];
  const joined: Piece[] = [];
  for (const piece of diff(words(before), words(after))) {
    const last = joined.at(-1);
    if (last?.kind === piece.kind) last.text += piece.text;
    else joined.push(piece);
  }
  return joined;
}

/** A stretch of lines that stayed, or what stood in one place before and after. */
export type Block = { same: string[] } | { removed: string[]; added: string[] };

export function diffLines(before: string, after: string): Block[] {
  const lines = (text: string): string[] => (text ? text.split(/\r?\n/) : []);
  const blocks: Block[] = [];
  for (const { kind, text } of diff(lines(before), lines(after))) {
    let block = blocks.at(-1);
    if (!block || "same" in block !== (kind === "same"))
      blocks.push((block = kind === "same" ? { same: [] } : { removed: [], added: [] }));
    if ("same" in block) block.same.push(text);
    else block[kind === "added" ? "added" : "removed"].push(text);
  }
  return blocks;
}
