import type { releaseContracts } from "@/lib/contracts/releases";
import type { Handlers } from "../http/handler";
import { compareReleases } from "./compare-releases";
import { deleteRelease } from "./delete-release";
import { downloadRelease } from "./download-release";
import { freezeRelease } from "./freeze-release";
import { getRelease, listReleases } from "./get-releases";
import { previewRelease } from "./plan-release";

export const releaseRoutes: Handlers<typeof releaseContracts> = {
  "GET /projects/{slug}/releases": listReleases,
  "GET /projects/{slug}/releases/preview": previewRelease,
  "POST /projects/{slug}/releases": freezeRelease,
  "GET /releases/{id}": getRelease,
  "DELETE /releases/{id}": deleteRelease,
  "GET /releases/{id}/download": downloadRelease,
  "GET /releases/{id}/comparison": compareReleases,
};
