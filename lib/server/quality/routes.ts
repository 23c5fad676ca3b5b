import type { qualityContracts } from "@/lib/contracts/quality";
import type { Handlers } from "../http/handler";
import { getQuality, getQualityAgreement } from "./get-quality";
import { listItems } from "./list-items";
import { exposeUnseen } from "./scope";

export const qualityRoutes: Handlers<typeof qualityContracts> = {
  "GET /projects/{slug}/quality": getQuality,
  "GET /projects/{slug}/quality/agreement": getQualityAgreement,
  "GET /projects/{slug}/quality/items": listItems,
  "POST /projects/{slug}/quality/exposure": exposeUnseen,
};
