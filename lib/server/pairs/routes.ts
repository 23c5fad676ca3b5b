import type { pairContracts } from "@/lib/contracts/pairs";
import type { Handlers } from "../http/handler";
import { decidePair } from "./decide-pair";
import { getPairsReport } from "./get-report";
import { listPairs } from "./list-pairs";
import { proposePairs } from "./propose-negatives";

export const pairRoutes: Handlers<typeof pairContracts> = {
  "GET /projects/{slug}/pairs": listPairs,
  "GET /projects/{slug}/pairs/report": getPairsReport,
  "POST /projects/{slug}/pairs/proposals": proposePairs,
  "PATCH /pairs/{id}": decidePair,
};
