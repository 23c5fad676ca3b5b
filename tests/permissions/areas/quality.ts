const ITEMS = "GET /projects/{slug}/quality/items";

export const area = {
  routes: {
    "GET /projects/{slug}/quality": "lead",
    "GET /projects/{slug}/quality/agreement": "lead",
    [ITEMS]: "lead",
    "POST /projects/{slug}/quality/exposure": "lead",
  },
  pages: { "/projects/[slug]/quality": "lead" },
  titles: { "/projects/[slug]/quality": "Labeling quality" },
  // The one route that sends answers. It never sends notes, so the story's markers could only come as text values.
  everyStage: [ITEMS],
  queries: () => ({ [ITEMS]: "?of=answers&field=subgoal.cause&all=true&acknowledge=true" }),
};
