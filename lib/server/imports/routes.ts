import type { importContracts } from "@/lib/contracts/imports";
import type { Handlers } from "../http/handler";
import { cancelImport } from "./cancel-import";
import { commitPreview, discardPreview, previewAgain } from "./decide-preview";
import { getImport } from "./get-import";
import { getSample, getSampleImage } from "./get-sample";
import { allowImageSource, listImageSources, removeImageSource } from "./image-sources";
import { listImports } from "./list-imports";
import { listNotices } from "./list-notices";
import { startImport } from "./start-import";
import { undoImport } from "./undo-import";

export const importRoutes: Handlers<typeof importContracts> = {
  "POST /projects/{slug}/imports": startImport,
  "GET /projects/{slug}/imports": listImports,
  "GET /imports/{id}": getImport,
  "GET /imports/{id}/notices": listNotices,
  "GET /imports/{id}/preview": getSample,
  "GET /imports/{id}/images/{hash}": getSampleImage,
  "POST /imports/{id}/preview": previewAgain,
  "POST /imports/{id}/commit": commitPreview,
  "POST /imports/{id}/discard": discardPreview,
  "POST /imports/{id}/cancel": cancelImport,
  "POST /imports/{id}/undo": undoImport,
  "GET /image-sources": listImageSources,
  "POST /image-sources": allowImageSource,
  "DELETE /image-sources": removeImageSource,
};
