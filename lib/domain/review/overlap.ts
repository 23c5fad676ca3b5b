import type { Cell, Cells } from "../cells/cell";
import { allQuestions, type Sheet } from "../cells/sheet";
import { hasNote, sameValue } from "../cells/values";
import { agrees, type CompareOptions } from "./compare";
import type { Row } from "./schema";

type Votes = NonNullable<Row["votes"]>;

/** The commonest answer first. Each keeps the reasons of all who gave it. */
function countVotes(answers: Cell[]): Votes {
  const votes: Votes = [];
  for (const answer of answers) {
    const vote = votes.find(({ cell }) => sameValue(cell.value, answer.value));
    if (!vote) {
      votes.push({ cell: answer, count: 1 });
      continue;
    }
    vote.count++;
    const { note = "" } = vote.cell;
    if (hasNote(answer) && !note.includes(answer.note!))
      vote.cell = { ...vote.cell, note: [note, answer.note].filter(Boolean).join("\n") };
  }
  return votes.sort((a, b) => b.count - a.count);
}

/** Any number of people's answers as one comparison. A cell is disputed if any two of them differ on it. */
export function compareAll(sheet: Sheet, passes: Cells[], { tolerance, settled }: CompareOptions): Row[] {
  return allQuestions(sheet).flatMap(({ path, field }): Row[] => {
    const answers = passes.flatMap((cells) => cells[path] ?? []);
    const [first, second = null] = answers;
    if (!first) return [];
    if (!second || field.compared === false) {
      // Gold starts from the first person's answers, so what only others gave is no part of it until ruled on.
      const own = passes[0]![path] ?? null;
      return [{ path, annotator: own, reviewer: own ? second : first, status: "uncompared" }];
    }
    if (answers.every((a) => answers.every((b) => agrees(field, a.value, b.value, tolerance))))
      return [{ path, annotator: first, reviewer: second, status: "agree" }];
    const votes = countVotes(answers);
    const status = settled?.includes(path) ? "settled" : "disagree";
    return [{ path, annotator: votes[0]!.cell, reviewer: votes[1]!.cell, status, votes }];
  });
}
