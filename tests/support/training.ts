import { complete, importRuns } from "./project";
import { ternaryCells, textRun } from "./runs";

const TRUTH = [1, 1, -1, -1];
export const RIGHT = ternaryCells(TRUTH, -1);
export const WRONG = ternaryCells([0, 0, 0, 0], 1);

/** Adopts a gold run with the labels TRUTH for each of the uses, and trusts it for that. */
export async function addTrusted(admin, slug, uses) {
  const cells = Object.fromEntries(
    Object.entries(RIGHT).map(([path, cell]) => [path, cell.value ? cell : { value: cell }]),
  );
  const runs = uses.map((use, index) => textRun(`${use}-${index}`, TRUTH.length, { gold: { cells } }));
  await importRuns(admin, slug, runs);
  const [signal] = (await admin.get(`/projects/${slug}/signals`)).signals;
  await admin.post(`/signals/${signal.id}/adopt`, {});
  const { tasks } = await admin.get(`/projects/${slug}/trusted-tasks?limit=200`);
  for (const use of new Set(uses)) {
    const ids = tasks.filter(({ trajectoryId }) => trajectoryId.startsWith(use)).map(({ id }) => id);
    await admin.put(`/projects/${slug}/trusted-tasks`, { ids, use });
  }
}

/** Claims the next task and submits these cells. */
export async function work(project, person, role, cells) {
  const pass = await project.claim(person, role);
  return { ...pass, ...(await complete(person, pass, cells)) };
}
