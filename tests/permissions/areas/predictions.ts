import { markerOf } from "../story";

/** A record for the story's run, with the marker wherever a signal holds text. */
function recordOf({ record }) {
  const each = (value) => record.steps.map(() => value);
  const marker = markerOf("source");
  return JSON.stringify({
    trajectoryId: record.id,
    // The last step has no label, so its explanation is kept apart from the cells.
    labels: each(-1).with(-1, null),
    scores: each(0.25),
    entropy: each(1),
    explanations: each(marker),
    outcome: true,
    outcomeExplanation: marker,
  });
}

const planted = new WeakMap();

/** The id of the story's uploaded signal. Call it first from `atStage`, as what a walk's calls make is undone. */
async function plantedSignal(story) {
  if (!planted.has(story)) {
    const { signal } = await story.admin.post(
      `/projects/${story.slug}/predictions?name=Planted`,
      recordOf(story),
    );
    planted.set(story, signal.id);
  }
  return planted.get(story);
}

export const area = {
  routes: {
    "GET /projects/{slug}/predictions": "lead",
    "POST /projects/{slug}/predictions": "lead",
    "DELETE /predictions/{id}": "lead",
  },
  pages: { "/projects/[slug]/signals": "lead" },
  titles: { "/projects/[slug]/signals": "Signals" },
  values: (story) => ({ "/predictions/{id}": () => plantedSignal(story) }),
  bodies: (story) => ({ "POST /projects/{slug}/predictions": recordOf(story) }),
  queries: () => ({ "POST /projects/{slug}/predictions": "?name=Another" }),
  atStage: plantedSignal,
};
