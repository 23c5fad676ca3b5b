import type { rubricContracts } from "@/lib/contracts/rubrics";
import { rubricJsonSchema } from "@/lib/formats/json-schema";
import { putGuidelines } from "../guidelines/save-guidelines";
import { getGuidelineVersion, listGuidelineVersions } from "../guidelines/versions";
import type { Handlers } from "../http/handler";
import { checkRubricFile } from "./given-rubric";
import { getOutdated, listVersionTasks, previewRubric } from "./outdated";
import { publishRubric } from "./publish-rubric";
import { requeueOutdated } from "./requeue";
import { getRubricVersion, listRubricVersions } from "./versions";

export const rubricRoutes: Handlers<typeof rubricContracts> = {
  "GET /rubric.schema.json": async () => Response.json(rubricJsonSchema),
  "POST /rubric-files": checkRubricFile,
  "GET /projects/{slug}/rubric/versions": listRubricVersions,
  "GET /projects/{slug}/rubric/versions/{number}": getRubricVersion,
  "GET /projects/{slug}/rubric/versions/{number}/tasks": listVersionTasks,
  "POST /projects/{slug}/rubric/preview": previewRubric,
  "PUT /projects/{slug}/rubric": publishRubric,
  "GET /projects/{slug}/rubric/outdated": getOutdated,
  "POST /projects/{slug}/rubric/requeue": requeueOutdated,
  "GET /projects/{slug}/guidelines/versions": listGuidelineVersions,
  "GET /projects/{slug}/guidelines/versions/{number}": getGuidelineVersion,
  "PUT /projects/{slug}/guidelines": putGuidelines,
};
