import { useMemo, useRef, useState } from "react";
import type { Row } from "@/lib/domain/review/schema";

type Choices<Choice> = Record<string, Choice>;

interface Saved<Choice> {
  /** The answers that the draft was made on. It does not outlive a change to them. */
  basis: string;
  choices: Choices<Choice>;
  texts: Record<string, string>;
}

interface Move<Choice> {
  path: string;
  choices: Choices<Choice>;
}

export interface Draft<Choice> extends Omit<Saved<Choice>, "basis"> {
  /** One undo step, made at the cell `path`. */
  choose(path: string, choices: Choices<Choice>): void;
  write(name: string, text: string): void;
  /** The cell where the move was made, if there was one. */
  undo(): string | undefined;
  redo(): string | undefined;
  forget(): void;
}

function restore<Choice>(key: string, basis: string): Saved<Choice> {
  const saved: Saved<Choice> | null = JSON.parse(localStorage.getItem(key) ?? "null");
  return saved?.basis === basis ? saved : { basis, choices: {}, texts: {} };
}

/** Choices and typed text on some rows, kept in this browser until they are sent. */
export function useDraft<Choice>(name: string, rows: Row[]): Draft<Choice> {
  const key = `goldstep.${name}`;
  const basis = useMemo(
    () => JSON.stringify(rows.map((row) => [row.annotator?.value, row.status === "disagree" && row.path])),
    [rows],
  );
  const [saved, setSaved] = useState(() => restore<Choice>(key, basis));
  if (saved.basis !== basis) setSaved(restore(key, basis));
  const past = useRef<Move<Choice>[]>([]);
  const future = useRef<Move<Choice>[]>([]);

  function save(change: Partial<Saved<Choice>>): void {
    const next = { ...saved, ...change };
    setSaved(next);
    localStorage.setItem(key, JSON.stringify(next));
  }

  function travel(from: Move<Choice>[], to: Move<Choice>[]): string | undefined {
    const move = from.pop();
    if (!move) return undefined;
    to.push({ path: move.path, choices: saved.choices });
    save({ choices: move.choices });
    return move.path;
  }

  return {
    choices: saved.choices,
    texts: saved.texts,
    choose(path, choices) {
      past.current.push({ path, choices: saved.choices });
      future.current = [];
      save({ choices });
    },
    write: (text, value) => save({ texts: { ...saved.texts, [text]: value } }),
    undo: () => travel(past.current, future.current),
    redo: () => travel(future.current, past.current),
    forget: () => localStorage.removeItem(key),
  };
}
