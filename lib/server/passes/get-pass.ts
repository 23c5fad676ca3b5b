import type { PassView } from "@/lib/contracts/passes";
import type { Actor } from "../auth/actor";
import { type Db, db } from "../db/client";
import type { Input } from "../http/handler";
import { offerChecks } from "../probes/offer";
import { loadRework } from "../review/rows";
import { offerSuggestions } from "../suggestions/offer";
import { loadMaterial } from "../trajectories/material";
import { readMarks } from "./marks";
import { loadOwnPass, type OwnPass, summarize } from "./own-pass";

async function viewPass(tx: Db, own: OwnPass): Promise<PassView> {
  const { task, pass } = own;
  const material = await loadMaterial(tx, task, {
    steps: task.revealed.includes(pass.id),
    policy: !task.project.settings.hideIdentifiers,
  });
  const rework = await loadRework(tx, task, pass);
  const cells = await readMarks(tx, pass.id);
  return {
    ...summarize(own),
    ...material,
    cells,
    checks: await offerChecks(tx, own),
    suggestions: await offerSuggestions(tx, own, Object.keys(cells)),
    rework: rework && { note: rework.note, disputes: rework.disputes },
  };
}

export async function getPass(actor: Actor, { id }: Input<"GET /passes/{id}">): Promise<PassView> {
  return viewPass(db(), await loadOwnPass(db(), actor, id));
}
