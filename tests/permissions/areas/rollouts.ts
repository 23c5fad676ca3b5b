import { markerOf } from "../story";

/** Rollouts from the story's run, with the marker as a branch's name and in its steps. */
function rolloutsOf({ record }) {
  const marker = markerOf("source");
  const rollout = { trajectoryId: record.id, step: 0, steps: [{ message: marker }] };
  return [
    { ...rollout, branch: "factual", return: 0 },
    { ...rollout, branch: marker, return: 1 },
  ]
    .map((line) => JSON.stringify(line))
    .join("\n");
}

const planted = new WeakMap();

/** The id of the story's uploaded replay signal. Call it first from `atStage`, as what a walk's calls make is undone. */
async function plantedRollouts(story) {
  if (!planted.has(story)) {
    const { signal } = await story.admin.post(
      `/projects/${story.slug}/rollouts?name=Rolled`,
      rolloutsOf(story),
    );
    planted.set(story, signal.id);
  }
  return planted.get(story);
}

export const area = {
  routes: {
    "POST /projects/{slug}/rollouts": "lead",
    "GET /projects/{slug}/targets": "lead",
    "GET /projects/{slug}/targets/summary": "lead",
  },
  everyStage: ["GET /projects/{slug}/targets"],
  bodies: (story) => ({ "POST /projects/{slug}/rollouts": rolloutsOf(story) }),
  queries: (story) => ({
    "POST /projects/{slug}/rollouts": "?name=More",
    "GET /projects/{slug}/targets": `?signalId=${planted.get(story)}&acknowledge=true`,
    "GET /projects/{slug}/targets/summary": `?signalId=${planted.get(story)}`,
  }),
  atStage: plantedRollouts,
};
