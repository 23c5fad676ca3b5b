export const area = {
  routes: { "GET /projects/{slug}/agents": "lead", "GET /projects/{slug}/agents/runs": "lead" },
  pages: { "/projects/[slug]/agents": "lead" },
  titles: { "/projects/[slug]/agents": "Agents" },
  // The report quotes each cause in detail, where the story plants its markers.
  everyStage: ["GET /projects/{slug}/agents"],
  queries: () => ({
    "GET /projects/{slug}/agents": "?acknowledge=true",
    "GET /projects/{slug}/agents/runs": "?acknowledge=true&policy=any&measure=outcome",
  }),
};
