import {
  cellsOf,
  concessionsOf,
  drawHardness,
  drawRun,
  labelRun,
  timeOf,
} from "@/lib/domain/quality/fixtures/team";
import { seededRandom } from "@/lib/domain/random";
import { edit, importRuns } from "./project";
import { ternaryCells, textRun } from "./runs";

/**
 * Takes new runs through the API as people with known habits would: each of `annotators` and `reviewers`
 * is a worker of the domain's simulation with a member as its `client`. `spend` lets their time at work go by.
 * Returns how often the two blind passes gave a step the same label.
 */
export async function simulateTeam(
  admin,
  slug,
  { annotators, reviewers, tasks, steps = 10, seed = 1, spend },
) {
  const random = seededRandom(seed);
  const runs = new Map(
    Array.from({ length: tasks }, (_, n) => [`run-${n}`, drawRun(steps, drawHardness(random), random)]),
  );
  const policyOf = (n) => ({ policy: { name: n % 4 < 2 ? "agent-a" : "agent-b" } });
  await importRuns(
    admin,
    slug,
    [...runs.keys()].map((id, n) => textRun(id, steps, policyOf(n))),
  );

  async function label(worker, role) {
    const pass = await worker.client.post(`/projects/${slug}/claims`, { role });
    const given = labelRun(runs.get(pass.trajectoryId), worker, random);
    // Someone is at work from their first sign of it.
    await edit(worker.client, pass, { "run.result": given.result });
    await spend(timeOf(worker, steps, random));
    await edit(worker.client, pass, ternaryCells(given.marks, given.result));
    await worker.client.post(`/passes/${pass.id}/submit`);
    return { pass, cells: cellsOf(given) };
  }

  let agreed = 0;
  for (let n = 0; n < tasks; n++) {
    const annotator = annotators[n % annotators.length];
    const reviewer = reviewers[Math.floor(n / annotators.length) % reviewers.length];
    const first = await label(annotator, "annotator");
    const second = await label(reviewer, "reviewer");
    const differing = Object.keys(first.cells).filter(
      (path) => first.cells[path].value !== second.cells[path].value,
    );
    agreed += steps - differing.filter((path) => path.startsWith("steps.")).length;

    const truth = cellsOf(runs.get(first.pass.trajectoryId));
    const conceded = concessionsOf(reviewer, truth, first.cells, differing, random);
    const verdict = (paths) =>
      reviewer.client.post(`/passes/${second.pass.id}/verdict`, {
        conceded: paths.map((path) => ({ path, note: "On a second look, yes.", alone: true })),
      });
    if ((await verdict(conceded)).decision !== "rework") continue;
    // The annotator takes the reviewer's side wherever it was not conceded.
    const settled = Object.keys(first.cells).map((path) => {
      const { value } = (conceded.includes(path) ? first : second).cells[path];
      return [path, { value, note: "Looked at it again." }];
    });
    await edit(annotator.client, first.pass, Object.fromEntries(settled));
    await annotator.client.post(`/passes/${first.pass.id}/submit`);
    await verdict([]);
  }
  return { agreed, compared: tasks * steps };
}
