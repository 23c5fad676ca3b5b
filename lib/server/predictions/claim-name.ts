import { randomUUID } from "node:crypto";
import type { Db } from "../db/client";
import { conflict } from "../http/problem";
import { isLabelSetName } from "../imports/write-labels";

/** The kinds of signal that a lead names. */
type Named = "upload" | "replay";

/** Gold remembers by name what helped to make it, so an upload never shares one with a signal of another kind. */
export async function checkName(tx: Db, projectId: string, name: string, kind: Named): Promise<void> {
  const other = await tx.signal.findFirst({
    where: { projectId, kind: { not: kind }, OR: [{ name }, { family: name }] },
  });
  if (other?.kind === "labels" || isLabelSetName(name))
    throw conflict(`“${name}” is kept for labels that come with an import. Choose another name.`);
  if (other?.kind === "replay") throw conflict(`“${name}” holds rollouts. Choose another name.`);
  if (other?.kind === "upload") throw conflict(`“${name}” holds uploaded predictions. Choose another name.`);
  if (other || (await tx.judge.count({ where: { projectId, name } })))
    throw conflict(`“${name}” belongs to a judge. Choose another name.`);
}

/** Makes the signal if it is new, and locks it, so that uploads to one signal take turns. */
export async function lockSignal(
  tx: Db,
  { projectId, name, source, kind }: { projectId: string; name: string; source: string; kind: Named },
): Promise<{ id: string; source: string }> {
  const [signal] = await tx.$queryRaw<{ id: string; source: string }[]>`
    INSERT INTO "Signal" AS kept (id, "projectId", name, source, kind)
    VALUES (${randomUUID()}, ${projectId}, ${name}, ${source}, ${kind})
    ON CONFLICT ("projectId", name) DO UPDATE SET source = kept.source WHERE kept.kind = ${kind}
    RETURNING id, source`;
  if (!signal) throw conflict(`“${name}” has just been taken. Choose another name.`);
  return signal;
}
