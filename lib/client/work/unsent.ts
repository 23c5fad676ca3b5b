import { editsOf, type Entry } from "./entries";

/** A cell counts once however often it was changed, and so does a submission or a list of subgoals. */
export function countUnsent(entries: Entry[]): number {
  const names = entries.flatMap((entry) =>
    (entry.kind === "edits" ? editsOf([entry]).map(({ path }) => path) : [entry.kind]).map(
      (name) => `${entry.pass.id} ${name}`,
    ),
  );
  return new Set(names).size;
}
