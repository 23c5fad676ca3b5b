import type { Subgoal } from "@/lib/domain/trajectory/subgoals";

export function blankAfter(drafts: Subgoal[]): Subgoal {
  let number = drafts.length + 1;
  while (drafts.some(({ id }) => id === `s${number}`)) number++;
  return { id: `s${number}`, text: "", after: [] };
}

/** The rows that have text, depending only on each other. */
export function written(drafts: Subgoal[]): Subgoal[] {
  const kept = drafts.filter(({ text }) => text.trim());
  return kept.map((draft) => ({
    ...draft,
    after: draft.after.filter((id) => kept.some((other) => other.id === id)),
  }));
}
