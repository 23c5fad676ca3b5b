import type { probeContracts } from "@/lib/contracts/probes";
import { db } from "../db/client";
import type { Handlers } from "../http/handler";
import { loadOwnPass } from "../passes/own-pass";
import { runProbe } from "./run-probe";
import { probesLeft, readProbes } from "./stored";

export const probeRoutes: Handlers<typeof probeContracts> = {
  async "GET /passes/{id}/probes"(actor, { id }) {
    const own = await loadOwnPass(db(), actor, id);
    const probes = await readProbes(db(), own);
    return { probes, left: probesLeft(own, probes) };
  },
  "POST /passes/{id}/probes": runProbe,
};
