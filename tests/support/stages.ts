import { complete } from "./project";

/** Takes the project's next task through both blind passes, as far as its comparison. */
export async function toComparison(project, annotatorCells, reviewerCells) {
  const annotation = await project.claim(project.annotator, "annotator");
  await complete(project.annotator, annotation, annotatorCells);
  const review = await project.claim(project.reviewer, "reviewer");
  await complete(project.reviewer, review, reviewerCells);
  return {
    taskId: annotation.taskId,
    annotation,
    review,
    verdict: async (body = {}) =>
      (await project.reviewer.post(`/passes/${review.id}/verdict`, { conceded: [], ...body })).decision,
  };
}

export async function toApproved(project, cells) {
  const stage = await toComparison(project, cells, cells);
  await stage.verdict();
  return stage;
}
