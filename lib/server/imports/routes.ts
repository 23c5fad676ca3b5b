import type { importContracts } from "@/lib/contracts/imports";
import type { Handlers } from "../http/handler";
import { getImport } from "./get-import";
import { listImports } from "./list-imports";
import { listNotices } from "./list-notices";
import { startImport } from "./start-import";

export const importRoutes: Handlers<typeof importContracts> = {
  "POST /projects/{slug}/imports": startImport,
  "GET /projects/{slug}/imports": listImports,
  "GET /imports/{id}": getImport,
  "GET /imports/{id}/notices": listNotices,
};
