import { toComparison } from "./stages";

/** Takes the project's next task through a failed review, with no rework, to the lead's rulings. */
export async function toAdjudicated(project, annotatorCells, reviewerCells, cells, verdict = {}) {
  const stage = await toComparison(project, annotatorCells, reviewerCells);
  await stage.verdict(verdict);
  await project.lead.post(`/tasks/${stage.taskId}/adjudication`, { cells });
  return stage;
}

/** Rulings on step labels, from the step `from` on. The first has the note. */
export const labelRulings = (from, values, note?) =>
  values.map((value, index) => ({
    path: `steps.${from + index}.label`,
    value,
    ...(index === 0 && { note }),
  }));
