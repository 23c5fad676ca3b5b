import type { signalContracts } from "@/lib/contracts/signals";
import type { Handlers } from "../http/handler";
import { adoptSignal } from "./adopt-signal";
import { listSignals } from "./list-signals";

export const signalRoutes: Handlers<typeof signalContracts> = {
  "GET /projects/{slug}/signals": listSignals,
  "POST /signals/{id}/adopt": adoptSignal,
};
