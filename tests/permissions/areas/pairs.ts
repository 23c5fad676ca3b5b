import { markerOf } from "../story";

const project = "/projects/{slug}";
const routes = {
  [`GET ${project}/pairs`]: "lead",
  [`GET ${project}/pairs/report`]: "lead",
  [`POST ${project}/pairs/proposals`]: "lead",
};

export const area = {
  routes: { ...routes, "PATCH /pairs/{id}": "lead" },
  everyStage: Object.keys(routes),
  pages: { "/projects/[slug]/pairs": "lead" },
  titles: { "/projects/[slug]/pairs": "Preference pairs" },

  /** A negative is shown with the note on its step's gold label, which holds the annotator's marker. */
  async atStage(story, stage) {
    if (stage.name !== "it is gold, and awaits its audit") return;
    const path = `/projects/${story.slug}/pairs`;
    await story.people.lead.post(`${path}/proposals`, {});
    [story.pair] = (await story.people.lead.get(path)).pairs;
    if (story.pair.labelNote !== markerOf("annotator")) throw new Error("The pair holds no marker.");
  },
  values: (story) => ({ "/pairs/{id}": () => story.pair.id }),
  bodies: () => ({
    [`POST ${project}/pairs/proposals`]: { acknowledge: true },
    "PATCH /pairs/{id}": { status: "accepted" },
  }),
  queries: () => ({
    [`GET ${project}/pairs`]: "?acknowledge=true",
    [`GET ${project}/pairs/report`]: "?acknowledge=true",
  }),
};
