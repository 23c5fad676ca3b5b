import { presets } from "@/lib/domain/rubric/presets";

const rubric = { ...presets["computer-use"], description: "Reworded." };

export const area = {
  routes: {
    "GET /rubric.schema.json": "anyone",
    "POST /rubric-files": "signed-in",
    "GET /projects/{slug}/rubric/versions": "member",
    "GET /projects/{slug}/rubric/versions/{number}": "member",
    "GET /projects/{slug}/rubric/versions/{number}/tasks": "lead",
    "POST /projects/{slug}/rubric/preview": "lead",
    "PUT /projects/{slug}/rubric": "lead",
    "GET /projects/{slug}/rubric/outdated": "lead",
    "POST /projects/{slug}/rubric/requeue": "lead",
    "GET /projects/{slug}/guidelines/versions": "member",
    "GET /projects/{slug}/guidelines/versions/{number}": "member",
    "PUT /projects/{slug}/guidelines": "lead",
  },
  pages: { "/projects/[slug]/rubric": "lead" },
  titles: { "/projects/[slug]/rubric": "Rubric" },
  // The only one that names tasks. None of them reads a cell.
  everyStage: ["GET /projects/{slug}/rubric/versions/{number}/tasks"],
  values: () => ({ "/versions/{number}": () => 1 }),
  bodies: () => ({
    "POST /rubric-files": JSON.stringify(rubric),
    "POST /projects/{slug}/rubric/preview": { rubric },
    "PUT /projects/{slug}/rubric": { rubric },
    "POST /projects/{slug}/rubric/requeue": { versions: [] },
    "PUT /projects/{slug}/guidelines": { text: "A repeat is wrong." },
  }),
};
