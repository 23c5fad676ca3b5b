import { type ReactNode, useMemo, useState } from "react";
import { diffLines, diffWords, type Piece } from "@/lib/domain/text/diff";
import { count } from "@/lib/domain/wording";

const CONTEXT_LINES = 2;
/** With less in common than this, two texts read better one after the other than woven together. */
const ALIKE = 0.4;

function marked({ kind, text }: Piece, index: number): ReactNode {
  if (kind === "same") return text;
  return kind === "added" ? (
    <ins key={index} className="rounded-xs bg-good-soft text-good decoration-good/40 underline-offset-2">
      {text}
    </ins>
  ) : (
    <del key={index} className="rounded-xs bg-bad-soft text-bad decoration-bad/60">
      {text}
    </del>
  );
}

export function WordDiff({ before, after }: { before: string; after: string }): ReactNode {
  const pieces = useMemo(() => diffWords(before, after), [before, after]);
  const shared = pieces.reduce((sum, { kind, text }) => sum + (kind === "same" ? text.length : 0), 0);
  if (shared >= ALIKE * Math.min(before.length, after.length)) return pieces.map(marked);
  return [marked({ kind: "removed", text: before }, 0), "\n", marked({ kind: "added", text: after }, 1)];
}

function Unchanged({ lines, first, last }: { lines: string[]; first: boolean; last: boolean }): ReactNode {
  const [open, setOpen] = useState(false);
  const [from, to] = [first ? 0 : CONTEXT_LINES, lines.length - (last ? 0 : CONTEXT_LINES)];
  const show = (part: string[]): ReactNode =>
    part.length > 0 && <div className="px-3 text-muted">{`${part.join("\n")}\n`}</div>;
  if (open || to - from < 3) return show(lines);
  return (
    <>
      {show(lines.slice(0, from))}
      <button
        type="button"
        className="block h-7 w-full bg-sunken px-3 text-left text-xs text-muted hover:text-ink"
        onClick={() => setOpen(true)}
      >
        Show {count(to - from, "unchanged line")}
      </button>
      {show(lines.slice(to))}
    </>
  );
}

/** The changed lines, word by word, with a little of what is around them. */
export function TextDiff({ before, after }: { before: string; after: string }): ReactNode {
  const blocks = useMemo(() => diffLines(before, after), [before, after]);
  if (blocks.every((block) => "same" in block))
    return <p className="text-[13px] text-muted">Nothing differs.</p>;
  return (
    <div className="overflow-clip rounded-md border bg-surface text-[13px]/6 wrap-anywhere whitespace-pre-wrap">
      {blocks.map((block, index) =>
        "same" in block ? (
          <Unchanged key={index} lines={block.same} first={index === 0} last={index === blocks.length - 1} />
        ) : (
          <div key={index} className="border-l-2 border-gold pr-3 pl-2.5">
            <WordDiff before={block.removed.join("\n")} after={block.added.join("\n")} />
            {"\n"}
          </div>
        ),
      )}
    </div>
  );
}
