import { labelled } from "./exports";
import { bookingRun, buttons, ternaryCells } from "./runs";

export async function runWithElements(id, more = {}) {
  const run = await bookingRun(id);
  return { ...run, steps: run.steps.map((step) => ({ ...step, elements: buttons })), ...more };
}

/** A project with one gold run, +1 on its first two steps, and the negatives proposed for it. */
export async function pairedProject(admin, options = {}) {
  const project = await labelled(
    admin,
    [await runWithElements("run")],
    [ternaryCells([1, 1, 0, -1])],
    options,
  );
  await admin.post(`/projects/${project.slug}/pairs/proposals`, {});
  return project;
}
