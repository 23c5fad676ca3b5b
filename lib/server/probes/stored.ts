import type { ProbeEvidence } from "@/lib/domain/cells/cell";
import type { Probe } from "@/lib/domain/probes/probe";
import type { Db } from "../db/client";
import type { OwnPass } from "../passes/own-pass";

/** The probes of this pass that have an answer, as the evidence that they may be attached as. */
export async function readProbes(tx: Db, { task, pass }: OwnPass): Promise<ProbeEvidence[]> {
  const rows = await tx.probe.findMany({
    where: { passId: pass.id, answer: { not: null } },
    select: { check: true, args: true, answer: true },
    orderBy: [{ createdAt: "asc" }, { id: "asc" }],
  });
  const step = Math.max(task.sheet.reasoned.length - 1, 0);
  return (rows as Probe[]).map((probe) => ({ kind: "probe", step, ...probe }));
}

export const probesLeft = ({ task }: OwnPass, probes: Probe[]): number =>
  Math.max(task.project.settings.probesPerPass - probes.length, 0);
