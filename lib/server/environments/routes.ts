import type { environmentContracts } from "@/lib/contracts/environments";
import { environmentJsonSchema } from "@/lib/formats/json-schema";
import type { Handlers } from "../http/handler";
import { chooseEnvironment, getChosen, listChoices } from "./choose";
import { addEnvironment, changeEnvironment, listEnvironments, removeEnvironment } from "./manage";
import { tryEnvironment } from "./try-environment";

export const environmentRoutes: Handlers<typeof environmentContracts> = {
  "GET /environment.schema.json": async () => Response.json(environmentJsonSchema),
  "GET /admin/environments": listEnvironments,
  "POST /admin/environments": addEnvironment,
  "PATCH /admin/environments/{id}": changeEnvironment,
  "DELETE /admin/environments/{id}": removeEnvironment,
  "POST /admin/environments/{id}/try": tryEnvironment,
  "GET /projects/{slug}/environments": listChoices,
  "GET /projects/{slug}/environment": getChosen,
  "PUT /projects/{slug}/environment": chooseEnvironment,
};
