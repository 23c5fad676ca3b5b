import { escapeRegExp } from "@/lib/domain/escape-regexp";

const MAX_RANGES = 2000;

/** Matches a phrase literally, whatever its case and however its white space was laid out. */
export function phrasePattern(phrase: string): RegExp {
  const words = phrase.trim().split(/\s+/);
  return new RegExp(words.map(escapeRegExp).join("\\s*"), "gi");
}

/** Where a phrase appears under an element, across inline markup and outside the viewer's own labels. */
export function findRanges(root: Element, phrase: string): Range[] {
  if (!phrase.trim()) return [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const pieces: { node: Node; start: number }[] = [];
  let text = "";
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (node.parentElement?.closest("[data-chrome], .katex-mathml")) continue;
    pieces.push({ node, start: text.length });
    text += node.nodeValue;
  }

  const ranges: Range[] = [];
  for (const { index, 0: found } of text.matchAll(phrasePattern(phrase))) {
    const end = index + found.length;
    const first = pieces.findLast(({ start }) => start <= index);
    const last = pieces.findLast(({ start }) => start < end);
    if (!first || !last || ranges.length === MAX_RANGES) break;
    const range = new Range();
    range.setStart(first.node, index - first.start);
    range.setEnd(last.node, end - last.start);
    ranges.push(range);
  }
  return ranges;
}
