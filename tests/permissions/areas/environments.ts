import { unique } from "../../support/client";
import { startEnvironmentServer } from "../../support/environment-server";

let scripted;
const added = new Map();

export const area = {
  routes: {
    "GET /environment.schema.json": "anyone",
    "GET /admin/environments": "admin",
    "POST /admin/environments": "admin",
    "PATCH /admin/environments/{id}": "admin",
    "DELETE /admin/environments/{id}": "admin",
    "POST /admin/environments/{id}/try": "admin",
    "GET /projects/{slug}/environments": "lead",
    "GET /projects/{slug}/environment": "lead",
    "PUT /projects/{slug}/environment": "lead",
  },
  pages: { "/admin/environments": "admin" },
  titles: { "/admin/environments": "Environments" },
  // None of these reads a run. That a lead is never sent an address is in tests/server/environments.test.ts.
  values: ({ slug }) => ({ "/admin/environments/{id}": () => added.get(slug).id }),
  bodies: ({ slug }) => ({
    "POST /admin/environments": { name: "Another", baseUrl: added.get(slug)?.baseUrl },
    "PATCH /admin/environments/{id}": { concurrency: 2 },
    "PUT /projects/{slug}/environment": { id: added.get(slug)?.id },
  }),
  async atStage({ admin, slug }, { state }) {
    if (state !== "needs_goal") return;
    const { baseUrl } = await (scripted ??= startEnvironmentServer());
    added.set(slug, await admin.post("/admin/environments", { name: unique("environment"), baseUrl }));
  },
};
